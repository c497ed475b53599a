from datetime import date

import pytest

from bot.sdk import Arguments, WriteTool


class Leave(Arguments):
    first_day: date
    last_day: date


def leave(first, last):
    return Leave(first_day=date(2030, 2, first), last_day=date(2030, 2, last))


@pytest.mark.parametrize(("edited", "widens"), [(leave(4, 15), True), (leave(4, 6), False), (leave(11, 15), False)])
def test_a_longer_period_widens_any_tools_request(edited, widens):
    assert WriteTool().widens(edited, leave(4, 8)) is widens
