"""What every reader of people's files shares: one way to refuse a file, and one way to turn its bytes into text."""

from collections.abc import Sequence

# With more to choose from, a short Western or Chinese file is often taken for another language's.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030", "big5")


class Unreadable(Exception):
    """A file cannot be read. The message says why and what to do, as in "it has no text; …"."""


def decode(data: bytes, encoding: str | None = None, *, declared: Sequence[str] = ()) -> tuple[str, str]:
    """Return the text and the name of its encoding, which is recognised unless it is given.

    Any that the file itself declares are considered too, but not trusted.
    """
    import chardet

    try:
        among = (*ENCODINGS, *declared)
        encoding = encoding or chardet.detect(
            data, include_encodings=among, max_bytes=len(data) + 1, prefer_superset=True
        ).get("encoding")
        if not encoding:
            raise Unreadable("it does not look like text; save it as UTF-8")
        return data.decode(encoding).lstrip("\ufeff"), encoding
    except UnicodeError:
        raise Unreadable(f"it is not {encoding} text; save it as UTF-8") from None
    except (LookupError, ValueError):
        raise Unreadable(f"the encoding {encoding or ', '.join(declared)} is unknown; save it as UTF-8") from None
