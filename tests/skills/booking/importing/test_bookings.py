import csv
import io
import zipfile
from datetime import date, datetime, time, timedelta
from types import SimpleNamespace

import pytest
from openpyxl import Workbook

from bot.cli import wiring
from bot.cli.commands import importing
from bot.playground.sample import EMPLOYEE
from bot.runtime.importing import accounts, files
from bot.skills.booking.importing import bookings
from bot.slack.client import connect
from models.bookings import Booking, Status

HEAD = "room,owner,start,end,title\n"
ANYWHERE = ("--resource", "fuji", "--owner", EMPLOYEE)


def row(start="14:00", end="15:00", owner=EMPLOYEE, title="Planning"):
    return f"Fuji,{owner},2030-01-08 {start},2030-01-08 {end},{title}\n"


@pytest.mark.parametrize(
    ("table", "start", "end"),
    [
        ("date,from,to\n8.1.2030,23:00,1:00", "08T23:00", "09T01:00"),
        ("date,time\n2030-01-08,9:00 - 10:30", "08T09:00", "08T10:30"),
        ("date,from,to\n2030-01-08,2:00,3:00 PM", "08T14:00", "08T15:00"),
        ("date\n2030-01-08 2-3pm", "08T14:00", "08T15:00"),
        ("date,time,duration\n2030-01-08,9:00-10:00,1 h", "08T09:00", "08T10:00"),
        ("start,duration\n2030-01-08T04:00-05:00,1 h", "08T10:00", "08T11:00"),
        ("start date,end date\n2030-01-08T04:00-05:00,2030-01-08T06:00-05:00", "08T10:00", "08T12:00"),
        ("start,duration\n2030-01-08T13:00Z,90 min", "08T14:00", "08T15:30"),
        ("start date,end date\n2030-01-08,2030-01-09", "08T00:00", "10T00:00"),
        ("start,end\n08/01/2030 9:00,13/01/2030 9:00", "08T09:00", "13T09:00"),
        ("start,end,time zone\n2030-01-08 9:00,10:00,GMT Standard Time", "08T10:00", "08T11:00"),
    ],
)
def test_a_time_may_be_spread_over_columns(cli, table, start, end):
    cli.imports("bookings", table, *ANYWHERE)
    assert cli.spans() == [(f"2030-01-{start}", f"2030-01-{end}")]


@pytest.mark.parametrize(
    ("written", "span"),
    [
        ("2:00-3:00 PM", "14:00 15:00"),
        ("11:00-1:00 PM", "11:00 13:00"),
        ("12:00-12:30 PM", "12:00 12:30"),
        ("2-3pm", "14:00 15:00"),
        ("2pm to 3", "14:00 15:00"),
        ("11 a.m.–1", "11:00 13:00"),
        ("10-noon", "10:00 12:00"),
        ("2.30 - 3.30pm", "14:30 15:30"),
        ("10:00-1:00 AM", "22:00 01:00"),
        ("9am-10pm", "09:00 22:00"),
        ("9.30-10.30 Uhr", "09:30 10:30"),
        ("下午2:00-3:00", "14:00 15:00"),
        ("上午11:00～下午1:00", "11:00 13:00"),
        ("下午2点到3点半", "14:00 15:30"),
        ("晚上10:00-12:00", "22:00 00:00"),
    ],
)
def test_the_half_of_the_day_at_one_end_of_a_range_counts_for_the_other(cli, written, span):
    cli.imports("bookings", f"date,time\n2030-01-08,{written}\n", *ANYWHERE)
    [(start, end)] = cli.spans()
    assert f"{start} {end[-5:]}" == f"2030-01-08T{span}"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("date,time\n2030-01-08,11:00-1:00", "is not after its start"),
        ("date,time\n2030-01-08,2-3", '"2-3"'),
        ("date,time,duration\n2030-01-08,9:00-10:00,2 h", "disagree"),
    ],
)
def test_a_range_that_could_mean_two_things_is_refused(cli, table, cause):
    assert cause in cli.refuses("bookings", table, *ANYWHERE)


def test_a_row_that_outlook_shows_as_free_is_left_out(cli):
    table = "Start Date,Start Time,End Time,Show time as\n2030-01-08,9:00,10:00,3\n2030-01-09,9:00,10:00,2\n"
    assert "marked as free (row 2)" in cli.imports("bookings", table, *ANYWHERE)
    assert cli.spans() == [("2030-01-09T09:00", "2030-01-09T10:00")]


SITES = "id,name,site\natlas,Atlas,Berlin\norion,Orion,London\n"


@pytest.mark.parametrize(
    ("columns", "cells"),
    [
        ("area,room", "London,Atlas"),
        ("area,room", "Paris,atlas"),
        ("location,room", "London,Atlas"),
        ("room", "London - Atlas"),
        ("room", "London-2-Atlas (6)"),
        ("room", "Atlas (London)"),
    ],
)
def test_a_booking_never_goes_to_a_namesake_at_another_site(cli, columns, cells):
    cli.imports("resources", SITES)
    table = f"{columns},start,end\n{cells},2030-01-08 9:00,10:00\n"
    assert 'atlas is at "Berlin"' in cli.refuses("bookings", table, "--owner", EMPLOYEE)


@pytest.mark.parametrize("cells", ["2nd floor,Atlas", "berlin,Atlas", ",HQ-2-Atlas (6)", ",Berlin/Atlas"])
def test_a_place_that_is_no_other_site_does_not_matter(cli, cells):
    cli.imports("resources", SITES)
    cli.imports("bookings", f"location,room,start,end\n{cells},2030-01-08 9:00,10:00\n", "--owner", EMPLOYEE)
    assert [one["resource_id"] for one in cli.exported("bookings")] == ["atlas"]


def test_rooms_at_two_sites_do_not_become_one_that_has_no_site(cli):
    table = "area,room,start,end\nBonn,Etna,2030-01-08 9:00,10:00\nUlm,Etna,2030-01-09 9:00,10:00\n"
    assert 'row 3: "Etna" is at "Ulm" here' in cli.refuses("bookings", table, "--owner", EMPLOYEE)


def test_a_workbook_gives_the_rows_of_each_sheet_with_its_own_dates(cli):
    workbook = Workbook()
    workbook.active.append(["Notes"])
    for day in (8, 9):
        sheet = workbook.create_sheet()
        for line in (["January"], [], ["Date", "Start", "Duration"], [date(2030, 1, day), time(9), timedelta(hours=2)]):
            sheet.append(line)
    cli.imports("bookings", workbook, *ANYWHERE)
    assert cli.spans() == [("2030-01-08T09:00", "2030-01-08T11:00"), ("2030-01-09T09:00", "2030-01-09T11:00")]


def test_day_and_month_are_asked_about_where_nothing_settles_them(cli):
    table = "start,end\n01/02/2030 9:00,10:00\n"
    assert 'row 2: day and month could be swapped in "01/02/2030 9:00"' in cli.refuses("bookings", table, *ANYWHERE)
    cli.imports("bookings", table, *ANYWHERE, "--month-first")
    assert cli.spans() == [("2030-01-02T09:00", "2030-01-02T10:00")]


def test_at_a_terminal_the_order_of_day_and_month_is_a_question(cli, monkeypatch):
    monkeypatch.setattr(importing, "sys", SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: True)))
    path = cli.save("start,end\n01/02/2030 9:00,10:00\n")
    assert "Which comes first?" in cli.steward("import", "bookings", path, *ANYWHERE, typed="day\n").stderr
    assert cli.spans() == [("2030-02-01T09:00", "2030-02-01T10:00")]


def test_an_export_from_librebooking_is_read(cli):
    export = "User,Resource,Title,Description,Begin,End,Duration,Created,Reference Number\n"
    export += "A Sample,Etna,Retro,Notes,21/01/2030 2:00 PM,21/01/2030 3:00 PM,1 hours,01/01/2030,5f3a\n"
    cli.imports("bookings", export, "--owner", EMPLOYEE)
    assert "differs and stays" in cli.imports("bookings", export.replace("3:00", "4:00"), "--owner", EMPLOYEE)
    assert cli.spans() == [("2030-01-21T14:00", "2030-01-21T15:00")]


def test_bad_and_clashing_rows_are_all_named_and_nothing_is_stored(cli):
    cli.imports("bookings", HEAD + row("8:00", "9:00"))
    table = HEAD + row() + "\n" + row("14:30", "16:00") + row("8:30", "9:30") + row("15:00", "16:00")
    said = cli.refuses("bookings", table + row("19:00", "18:00") + row().replace("Fuji", "Fiji"))
    assert "row 4: fuji, 2030-01-08 14:30 to 16:00, clashes with row 2" in said
    assert "row 5: fuji, 2030-01-08 08:30 to 09:30, clashes with the stored booking" in said
    assert "row 7: its end" in said
    assert 'row 8: there is no resource "Fiji"' in said
    assert "2 bookings added" in cli.imports("bookings", table, "--skip-clashes", "--dry-run")
    assert len(cli.spans()) == 1
    assert "Skipped row 4" in cli.imports("bookings", table, "--skip-clashes")
    assert len(cli.spans()) == 3


def test_a_booking_cancelled_since_is_not_brought_back(cli, office):
    cli.imports("bookings", HEAD + row())
    with office.steward.write() as tx:
        tx.session.get(Booking, office.bookings()[0].id).status = Status.CANCELLED
    assert "Nothing was stored" in cli.imports("bookings", HEAD + row())
    assert office.bookings() == []


def test_a_time_taken_during_the_check_stores_nothing(cli, monkeypatch):
    monkeypatch.setattr(bookings, "BATCH", 1)
    cli.imports("bookings", HEAD + row())
    monkeypatch.setattr(bookings, "_find_clashes", lambda *_: [])
    assert "run this again" in cli.refuses("bookings", HEAD + row("8:00", "9:00") + row(title="Late"))


def test_each_address_is_looked_up_once_and_a_rate_limit_is_waited_out(cli, office, monkeypatch):
    monkeypatch.setattr(accounts, "time", SimpleNamespace(sleep=(waits := []).append))
    monkeypatch.setattr(wiring, "connect", lambda env, now: connect(env, lambda: now() + timedelta(seconds=sum(waits))))
    office.slack.rate_limit("users.lookupByEmail", retry_after=7)
    email = office.workspace.person(EMPLOYEE).email
    cli.imports("bookings", HEAD + row(owner=email) + row("8:00", "9:00", owner=f"Sample <{email.upper()}>"))
    assert [one["user_id"] for one in cli.exported("bookings")] == [EMPLOYEE] * 2
    assert 7 in waits
    assert len(office.slack.called("users.lookupByEmail")) <= 2
    assert "row 2: nobody in Slack" in cli.refuses("bookings", HEAD + row(owner="gone@example.com"))
    office.configure({"SLACK_BOT_TOKEN": None})
    assert "needs SLACK_BOT_TOKEN" in cli.refuses("bookings", HEAD + row(owner=email))


def test_a_report_from_mrbs_is_read_with_a_list_of_its_users(cli):
    report = (
        "Brief description,Area,Room,Start time,End time,Duration,Full description,Type,Created by\n"
        "Retro,Bonn,Etna,14:00:00 - Tuesday 08 January 2030,15:00:00 - Tuesday 08 January 2030,1 hours,,I,asample\n"
    )
    assert 'row 2: owner "asample"' in cli.refuses("bookings", report)
    cli.imports("bookings", report, "--owners", cli.save(f"name,owner\nASample,{EMPLOYEE}\n", "users.csv"))
    [one] = cli.exported("bookings")
    assert one["resource_id"] == "etna"
    assert one["user_id"] == EMPLOYEE
    assert one["title"] == "Retro"


def test_an_export_saved_in_excel_imports_to_the_same_data(cli, office):
    cli.imports("resources", 'id,name,features,aliases,retired\nk2,=K2,"screen, ""4K, 65 in""",-peak,yes\n')
    table = "id,room,start,end,title,status,series,private\n"
    table += (
        '1,k2,2030-01-08 9:00,10:00,"=1+1;@a\n会议",confirmed,7,yes\n2,k2,2030-01-08 9:00,10:00,\'tis,canceled,7,\n'
    )
    cli.imports("bookings", table, "--owner", EMPLOYEE)
    before, saved = {what: cli.exported(what) for what in ("resources", "bookings")}, {}
    assert before["resources"][-1]["features"] == ["screen", "4K, 65 in"]
    for what in before:
        text = cli.steward("export", what, "--format", "csv").stdout.replace("true", "TRUE")
        assert not any(f"{edge}{sign}" in text for edge in ',;"' for sign in "=@-")
        csv.writer(out := io.StringIO(), delimiter=";").writerows(csv.reader(io.StringIO(text)))
        saved[what] = out.getvalue()
        assert "Nothing was stored" in cli.imports(what, saved[what])
    office.configure({"STEWARD_DATABASE_URL": f"sqlite:///{office.folder / 'empty.db'}"})
    assert "holds no bookings" in cli.imports("bookings", cli.steward("export", "bookings", "--format", "csv").stdout)
    for what in before:
        cli.imports(what, saved[what])
        assert cli.exported(what) == before[what]


def test_a_file_past_a_limit_or_of_another_kind_is_refused(cli, monkeypatch):
    workbook = Workbook()
    workbook.active.append([datetime.fromisoformat("2030-01-08")])
    assert "no header" in cli.refuses("bookings", workbook)
    assert "no workbook" in cli.refuses("bookings", b"PK\x03\x04cut short")
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.filelist[0].file_size = files.MAX_UNZIPPED_BYTES + 1
    assert "unzips to more than the limit" in cli.refuses("bookings", content.getvalue())
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 10)
    assert "over the limit" in cli.refuses("bookings", HEAD)
