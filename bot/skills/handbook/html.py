"""Converts HTML to Markdown, whose tables have no spans and whose text has no raised or lowered letters."""

from collections.abc import Iterator
from copy import copy

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from bot.skills.handbook import scripts

MAX_COLSPAN = 1000  # as in a browser


class Converter(MarkdownConverter):
    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        following = el.next_sibling.get_text() if el.next_sibling else ""
        written = scripts.written(el.name, text, following)
        return f"{written.rstrip()} " if text.endswith(" ") else written

    convert_sub = convert_sup

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return " " + " ".join(text.split()).replace("|", r"\|") + " |"

    convert_th = convert_td


def as_markdown(markup: str) -> str:
    page = BeautifulSoup(markup, "html.parser")
    for element in page.select("title, nav, script, style, template, img, [hidden]"):
        element.extract()
    for element in page.select('span[style*="vertical-align:super"], span[style*="vertical-align: super"]'):
        element.name = "sup"
    for table in reversed(page.find_all("table")):  # inner ones first, as they may be copied
        _straighten(page, table)
    return str(Converter(heading_style="ATX", bullets="-", table_infer_header=True).convert_soup(page))


def _straighten(page: BeautifulSoup, table: Tag) -> None:
    """Build the table again with a cell in every place. A cell that spans several is repeated in each."""
    grid = list(_grid(table))
    if not (width := max((max(places, default=-1) + 1 for places in grid), default=0)):
        return
    for caption in table.find_all("caption", recursive=False):
        table.insert_before(caption)
        caption.name = "p"
    if len(grid) > 1 and len(grid[0]) == 1 < width and next(iter(grid[0].values())).has_attr("colspan"):
        table.insert_before(title := grid.pop(0)[0])  # or it would be taken for the header
        title.name = "p"
    table.clear()
    for places in filter(None, grid):
        table.append(row := page.new_tag("tr"))
        for column in range(width):
            cell = places.get(column, page.new_tag("td"))
            row.append(cell := copy(cell) if cell.parent else cell)
            cell.attrs = {}


def _grid(table: Tag) -> Iterator[dict[int, Tag]]:
    """Yield each row's cells by column, and take them out of the table."""
    rows = [row for row in table.find_all("tr") if row.find_parent("table") is table]
    groups = [row.find_parent(["thead", "tbody", "tfoot", "table"]) for row in rows]
    # Where end tags are left out, the parser has put each row and cell inside the one before it.
    for row in reversed(rows):
        row.extract()
    above: dict[int, tuple[Tag, int]] = {}  # by column, a cell and the row at which it has ended
    for number, row in enumerate(rows):
        if groups[number] is not groups[number - 1]:
            above = {}
        places = {column: cell for column, (cell, end) in above.items() if end > number}
        cells = [cell for cell in row.find_all(["td", "th"]) if cell.find_parent("tr") is row]
        column = 0
        for cell in cells:
            while column in places:
                column += 1
            is_whole_row = len(cells) == 1 and not places  # which is said once
            for _ in range(1 if is_whole_row else min(_span(cell, "colspan") or 1, MAX_COLSPAN)):
                places[column], above[column] = cell, (cell, number + (_span(cell, "rowspan") or len(rows)))
                column += 1
        for cell in reversed(cells):
            cell.extract()
        yield places


def _span(cell: Tag, name: str) -> int:
    written = str(cell.get(name, "")).strip()
    return int(written[:6]) if written.isdecimal() else 1
