import pytest

from bot.skills.handbook import documents


@pytest.fixture
def read(tmp_path):
    def passages(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return {passage.source: passage.text for passage in documents.read(tmp_path / name, name)[0]}

    return passages


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("The café’s lunch costs €12.", "cp1252"),
        ("The café’s lunch costs €12.", "utf-16"),
        ("員工每年享有特別休假，請提前申請。", "big5"),
        ("员工每年享有年假，请提前申请。", "gbk"),
        ("Отпуск составляет 28 календарных дней.", "cp1251"),
        ("年次有給休暇は20日です。事前に申請してください。", "cp932"),
        ("연차 휴가는 15일입니다. 미리 신청하세요.", "cp949"),
        ("BMW fleet cars are at the café.", "cp1252"),
        ("MZ stands for Mainz.", "utf-8"),
    ],
)
def test_text_is_read_as_windows_saves_it(read, name, text, encoding):
    assert read(name, f"{text}\r\n".encode(encoding)) == {name: text}


def test_the_limit_on_text_counts_characters_whatever_their_script(read, monkeypatch):
    monkeypatch.setattr(documents, "MAX_CHARACTERS", 10)
    assert read("a.txt", "員工每年享有特別休假") == {"a.txt": "員工每年享有特別休假"}


def test_a_directory_of_many_different_words_is_read_whole(read):
    assert read("a.txt", "\n".join(map(str, range(50_000))))["a.txt"].endswith("49999")


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ("shift_jis", "cp932", "有給休暇は二十日です。"),
        ("iso-8859-1", "cp1252", "It’s €5."),
        ("utf-8", "cp1252", "The café’s lunch"),
    ],
)
def test_a_page_may_declare_its_encoding_even_wrongly(read, declared, encoding, text):
    assert read("a.html", f"<meta charset={declared}><p>{text}".encode(encoding)) == {"a.html": text}


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("<tr><td rowspan=2>DE</td><td>1</td><td>2</td></tr><tr><td>3</td><td>4</td></tr>", ["DE 1 2", "DE 3 4"]),
        ("<tr><td>DE<td rowspan=0>1<td>2<tr><td>UK<td>3<tr><td>US<td>4", ["DE 1 2", "UK 1 3", "US 1 4"]),
        ("<tr><td>DE<td colspan=2 rowspan=99999>1<tr><td>UK", ["DE 1 1", "UK 1 1"]),
        ("<tbody><tr><td rowspan=3>DE<td>1<td>2</tbody><tbody><tr><td>UK<td>3<td>4", ["DE 1 2", "UK 3 4"]),
        ("<tr><td colspan=99>Europe<tr><td>a|b<td>1<td>2", ["Europe  ", "a\\|b 1 2"]),
    ],
)
def test_a_cell_counts_in_each_place_that_it_spans(read, rows, expected):
    [table] = read("a.html", f"<table><tr><th>A</th><th>B</th><th>C</th></tr>{rows}</table>").values()
    assert [row[1:-1].replace(" ", "").replace("\\|", "!").split("|") for row in table.splitlines()[2:]] == [
        row.replace("\\|", "!").split(" ") for row in expected
    ]


@pytest.mark.parametrize(
    ("name", "mark"),
    [
        ("a.html", '<sup><a href="#note">1</a></sup>'),
        ("a.html", "<sup><b>1</b></sup>"),
        ("a.html", '<span style="vertical-align:super">1</span>'),
        ("a.md", "<sup>[1](#note)</sup>"),
    ],
)
def test_a_linked_or_styled_footnote_mark_stays_apart_from_its_number(read, name, mark):
    assert read(name, f"Leave is 28{mark} days.") == {name: "Leave is 28^1 days."}


def test_a_tables_title_row_is_not_its_header(read):
    page = "<table><tr><th colspan=2>Hotels<tr><th>City<th>Cap<tr><td>Oslo<td>190</table>"
    assert read("a.html", page) == {"a.html": "Hotels\n\n| City | Cap |\n| --- | --- |\n| Oslo | 190 |"}


def test_word_has_merged_cells_and_raised_digits_too(read, make):
    def cell(text, merge="", more=""):
        return f"<w:tc><w:tcPr>{merge}</w:tcPr><w:p><w:r><w:t>{text}</w:t></w:r>{more}</w:p></w:tc>"

    mark = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>1</w:t></w:r>'
    rows = [
        cell("Days", '<w:gridSpan w:val="2"/>') + cell("Grade"),
        cell("DE", '<w:vMerge w:val="restart"/>') + cell("28", more=mark) + cell("Junior"),
        cell("", "<w:vMerge/>") + cell("32") + cell("Senior"),
    ]
    [table] = read("a.docx", make.word(f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>")).values()
    assert table == "| Days | Days | Grade |\n| --- | --- | --- |\n| DE | 28^1 | Junior |\n| DE | 32 | Senior |"


@pytest.mark.parametrize("name", ["a.html", "a.md"])
def test_raised_and_lowered_text_joins_no_number(read, name):
    page = "28<sup>1</sup> days, <sup>2</sup>5 m<sup>2</sup>, the 1<sup>st</sup>, CO<sub>2</sub>"
    assert read(name, page) == {name: "28^1 days, ^2 5 m^2, the 1st, CO₂"}


ALIASES = "".join(f"a{number + 1}: &a{number + 1} [*a{number}, *a{number}, *a{number}]\n" for number in range(40))


@pytest.mark.parametrize(
    ("front", "title"),
    [
        ("---\n# for the site\ntags:\n- hr\ntitle: 'Leave'\n---", "Leave"),
        ("\n--- \r\nTitle: >-\r\n  Paid\r\n  leave\r\n...", "Paid leave"),
        ("---\ntitle: Leave: a guide\n---", "Leave: a guide"),
        ('+++\ntitle = "Leave"\n[menu]\ntitle = "HR"\n+++', "Leave"),
        (f"---\na0: &a0 [x]\n{ALIASES}title: Leave\n---", "Leave"),
    ],
    ids=["yaml", "folded", "invalid", "toml", "aliases"],
)
def test_front_matter_gives_the_title_and_is_no_passage(read, front, title):
    assert read("a.md", f"{front}\n# Sick\nPaid.") == {f"a.md › {title} › Sick": "Paid."}


def test_a_title_is_not_repeated_by_the_first_heading(read):
    assert read("a.html", "---\ntitle: Leave\n---\n<h1>Leave</h1>Paid.") == {"a.html › Leave": "Paid."}


def test_text_between_two_rules_is_no_front_matter(read):
    assert read("a.md", "---\nNote: ask first.\n\nLeave is paid.\n\n---\n") == {
        "a.md": "Note: ask first.\n\nLeave is paid."
    }


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ('{% include banner.html\n  kind="note" %}\n\nFree{%- if x %} here{% endif -%}.', "Free here."),
        ("{% if uk %}25{% else %}30{% endif %} days", "25 / 30 days"),
        ("{{ page.days }} days at {{ site.name }}", "28 days at …"),
        ('{{< note kind="a" >}}Free{{< /note >}}{{% toc %}}{# why #}\n{: .note }', "Free"),
        ("Free{% comment %} or {{ not }}{% endcomment %}<!-- yet -->", "Free"),
        ("Write {% raw %}{{ name }}{% endraw %}", "Write {{ name }}"),
        ("Free ![](data:image/png;base64,AAAA)", "Free ![]()"),
    ],
)
def test_template_tags_are_no_passage(read, page, text):
    assert read("a.md", f"---\ndays: 28\n---\n{page}") == {"a.md": text}


@pytest.mark.parametrize("page", ["Write `{{ name }}` or ``{% a %}``", "```\n{% if %} <!-- a -->\n```", "{% open {{ a"])
def test_code_and_unclosed_tags_stay(read, page):
    assert read("a.md", page) == {"a.md": page}


def test_code_in_html_keeps_its_tags(read):
    assert read("a.html", "{% block a %}<p>Write <code>{{ name }}</code>") == {"a.html": "Write `{{ name }}`"}
