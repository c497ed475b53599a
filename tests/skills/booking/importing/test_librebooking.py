import pytest

from bot.playground.sample import EMPLOYEE

ROOMS = '\ufeff"Name","Status","Schedule","Resource Type","Sort Order","Capacity","Maximum Concurrent Reservations'


def imported(cli, *names):
    rows = [row for row in cli.exported("resources") if row["id"] not in ("fuji", "etna", "boardroom")]
    return [tuple(row[name] for name in names) for row in rows]


def room(name, own_type="", capacity=""):
    return f'"{name}","Available","Default","{own_type}",0,"{capacity}"'


def test_the_unclosed_quote_in_its_header_loses_no_room(cli):
    cli.imports("resources", f"{ROOMS}\n{room('Alder')}\n{room('Birch')}\n")
    assert imported(cli, "name") == [("Alder",), ("Birch",)]


def test_a_custom_attribute_after_that_quote_is_read(cli):
    cli.imports("resources", f'{ROOMS},"Features"\n{room("Alder")},"screen"\n')
    assert imported(cli, "name", "features") == [("Alder", ["screen"])]


@pytest.mark.parametrize(
    ("own_type", "capacity", "kind"),
    [("Boardroom", "", "room"), ("Company car", 5, "equipment"), ("Nook", 2, "room"), ("Lathe", "", "equipment")],
)
def test_an_offices_own_type_becomes_the_nearest_kind_and_the_import_says_so(cli, own_type, capacity, kind):
    said = cli.imports("resources", f"{ROOMS}\n{room('Alder', own_type, capacity)}\n")
    assert f'"{own_type}" was taken as {kind}' in said
    assert imported(cli, "kind") == [(kind,)]


def test_a_column_for_the_kind_wins_over_the_type(cli):
    cli.imports("resources", "Name,Resource Type,Kind\nAlder,Lathe,desk\n")
    assert imported(cli, "kind") == [("desk",)]


def test_names_and_titles_are_read_as_they_were_typed(cli):
    cli.imports("resources", f"{ROOMS}\n{room('R&amp;D Lab')}\n")
    users = '"First Name","Last Name","Username","Last Login","Groups"",Owner"\n'
    users += f'"Sam","O&#039;Neil","sam","","","{EMPLOYEE}"\n'
    export = '"User","Resource","Title","Begin","End","Reference Number"\n'
    export += (
        '"Sam O&amp;#039;Neil","R&amp;D Lab","Sam\\\'s &quot;Q&amp;A&quot; &copy","2030-01-08 9:00","10:00","5f"\n'
    )
    cli.imports("bookings", export, "--owners", cli.save(users, "users.csv"))
    assert imported(cli, "name") == [("R&D Lab",)]
    assert [one["title"] for one in cli.exported("bookings")] == ['Sam\'s "Q&A" &copy']
