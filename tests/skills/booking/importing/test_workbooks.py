import io
import zipfile

import pytest
from openpyxl import Workbook

from bot.playground.sample import EMPLOYEE
from bot.runtime import isolation

OWNER = ("--owner", EMPLOYEE)


def workbook(rows, *merged):
    """Return a workbook of rows that are written with `|` between their cells."""
    book = Workbook()
    for row in rows:
        book.active.append([cell or None for cell in row.split("|")])
    for cells in merged:
        book.active.merge_cells(cells)
    return book


def edited(book, old, new):
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    return content.getvalue()


def test_a_merged_cell_counts_for_each_of_its_rows(cli):
    rows = ["Room|Date|Time|Status", "Fuji|2030-01-08|9:00-10:00|cancelled", "||10:00-11:00|", "Etna||9:00-10:00|"]
    cli.imports("bookings", workbook(rows, "A2:A3", "B2:B4", "D2:D3"), *OWNER)
    stored = sorted((one["resource_id"], one["start"][:13], one["status"]) for one in cli.exported("bookings"))
    assert stored == [
        ("etna", "2030-01-08T09", "confirmed"),
        ("fuji", "2030-01-08T09", "cancelled"),
        ("fuji", "2030-01-08T10", "cancelled"),
    ]


@pytest.mark.parametrize(
    ("rows", "merged"),
    [
        (["Bookings||", "Room|Start|End", "Fuji|2030-01-08 9:00|10:00"], ["A1:C1"]),
        (["Room|Date|Time|", "||From|To", "Fuji|2030-01-08|9:00|10:00"], ["A1:A2", "B1:B2", "C1:D1"]),
        (["Room|Start|End", "||", "Fuji|2030-01-08 9:00|10:00"], ["A1:A2", "B1:B2", "C1:C2"]),
        (["Room|Date|Time|", "Fuji|2030-01-08|9:00|10:00"], ["C1:D1"]),
        (["Room|Start||End|", "Fuji|2030-01-08|9:00|2030-01-08|10:00"], ["B1:C1", "D1:E1"]),
        (["Room||Start|End", "Fuji||2030-01-08 9:00|10:00"], ["A1:B1", "A2:B2"]),
        (["Room|Date|Start|End", "Fuji|2030-01-08|9:00-10:00|"], ["C2:D2"]),
        (["Note|Room|Start|End", "Fuji||2030-01-08 9:00|10:00"], ["A2:B2"]),
    ],
)
def test_merged_headings_and_cells_give_the_same_booking(cli, rows, merged):
    cli.imports("bookings", workbook(rows, *merged), *OWNER)
    assert cli.spans() == [("2030-01-08T09:00", "2030-01-08T10:00")]


@pytest.mark.parametrize(
    ("rows", "merged", "cause"),
    [
        (["Name|Site", "Third floor|", "Alder|Bonn"], "A2:B2", 'row 2: "Third floor" is merged across name and site'),
        (["Name|", "Alder|4"], "A1:B1", 'row 2: "Alder" and "4" are under one merged heading'),
    ],
)
def test_a_merge_that_could_mean_two_things_is_refused(cli, rows, merged, cause):
    assert cause in cli.refuses("resources", workbook(rows, merged))


def test_a_merge_to_the_end_of_the_sheet_adds_no_rows(cli):
    book = workbook(["Name|Site", "Alder|Bonn", "Birch|"], "B2:B3")
    assert "2 resources added" in cli.imports("resources", edited(book, b"B2:B3", b"B2:XFD1048576"))


def test_a_very_wide_row_is_refused_by_name(cli, monkeypatch):
    monkeypatch.setattr(isolation, "MAX_MEMORY", 150 * isolation.MEGABYTE)
    wide = edited(workbook(["Name"]), b"</sheetData>", b"<row>" + b"<c/>" * 3_000_000 + b"</row></sheetData>")
    assert "file cannot be read: it takes over 150 MB of memory" in cli.refuses("resources", wide)
