"""What every reader of people's files shares: one way to refuse a file, and one way to turn its bytes into text."""

from collections.abc import Sequence

# Unicode, and Windows' code pages for Western Europe and for other scripts than Latin. With Thai or with the other
# Latin ones, such as cp1250, a short Western file is often taken for one of theirs.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1251", "cp1253", "cp1255", "cp1256", "gb18030", "big5", "cp932", "cp949"),
)


class Unreadable(Exception):
    """A file cannot be read. The message says why and what to do, as in "it has no text; …"."""


def decode(data: bytes, encoding: str | None = None, *, declared: Sequence[str] = ()) -> tuple[str, str]:
    """Return the text and, if its letters rest on a guess, the name of the encoding that was guessed.

    The encoding is recognised unless it is given. Any that the file itself declares are considered, but not trusted.
    """
    import chardet

    # By its first letters alone, chardet would take "BMW fleet" for a bitmap.
    sample = b" " + data[1:] if data[:1].isupper() else data
    try:
        among = (*ENCODINGS, *declared)
        found = encoding or chardet.detect(
            sample, include_encodings=among, max_bytes=len(data) + 1, prefer_superset=True
        ).get("encoding")
        if not found:
            raise Unreadable("it does not look like text; save it as UTF-8")
        text = data.decode(found).lstrip("\ufeff")
    except UnicodeError:
        raise Unreadable(f"it is not {found} text; save it as UTF-8") from None
    except (LookupError, ValueError):
        raise Unreadable(f"the encoding {encoding or ', '.join(declared)} is unknown; save it as UTF-8") from None
    return text, "" if encoding or text.isascii() or found.lower().startswith("utf") else found
