"""Whatever a team's tool does wrong, nothing is lost in silence and nobody is told an untruth."""

import sys
from datetime import timedelta

import pytest
from sqlalchemy import text

from bot.testing import APPROVER, EMPLOYEE, use
from bot.testing.model import together
from tests.sdk.conftest import NOTES, PIN

pytestmark = pytest.mark.databases("sqlite", "postgresql")

ADD = 'context.session.add(Pin(text="Cake"))'
DONE = 'return Receipt(text="Pinned.")'
SEND = "SENT.append(context.idempotency_key)"
BAD_NOTICE = 'context.notify(None, Notice("Look!"))'
AT_MOST_ONCE = "commit_mode = CommitMode.AT_MOST_ONCE"


def committing(body, attribute=""):
    return NOTES.replace(DONE, body).replace('name = "pin_note"', f'name = "pin_note"; {attribute}')


def carry_out(office):
    office.confirm(office.ask(EMPLOYEE, "pin a note", PIN))
    office.advance(minutes=2, every=timedelta(seconds=20))
    return office.runs()[0].state


def pins(office):
    with office.steward.read() as tx:
        return tx.session.scalars(text("SELECT text FROM pins")).all()


def sent():
    return sys.modules["team_notes"].SENT


@pytest.mark.parametrize(
    "write",
    [ADD, f"{ADD}; context.session.commit()", 'context.session.exec(insert(Pin).values(text="Cake"))',
     'context.audit("peeked")', 'context.notify(context.actor.id, Notice("Hello"))'],
)  # fmt: skip
def test_a_write_in_read_or_propose_fails_the_call(open_with, write):
    source = NOTES.replace("return Answer", f"{write}; return Answer")
    office = open_with(source.replace("return Proposal", f"{write}; return Proposal"))
    office.say(EMPLOYEE, "pin a note", together(use("read_notes"), PIN))
    assert [result.get("is_error") for result in office.model.results()] == [True, True]
    assert pins(office) == []
    assert office.runs() == []


def test_a_read_may_write_on_purpose(open_with):
    office = open_with(NOTES.replace("return Answer", f"with context.write() as context: {ADD}\n        return Answer"))
    office.say(EMPLOYEE, "read the notes", use("read_notes"))
    assert pins(office) == ["Cake"]


@pytest.mark.parametrize(
    ("ending", "state", "stored"),
    [
        (f"context.session.commit(); {DONE}", "SUCCEEDED", ["Cake"]),
        (f"context.session.rollback(); {ADD}; {DONE}", "SUCCEEDED", ["Cake"]),
        ('context.session.commit(); raise Refusal("Full.")', "DENIED", []),
        ("context.session.commit(); raise KeyError", "FAILED", []),
        ("context.session.commit(); return None", "FAILED", []),
        ('return Receipt(text="Pinned.", data={"handle": object()})', "FAILED", []),
        ("raise Refusal(object())", "FAILED", []),
        (f"context.session.close(); {DONE}", "FAILED", []),
        ('return Receipt(text=t("Pinned {what}."))', "FAILED", []),
        (f"{BAD_NOTICE}; {DONE}", "FAILED", []),
        (f'context.audit("pinned", day=context.now.date()); {DONE}', "SUCCEEDED", ["Cake"]),
        (f"context.session.add(Pin(text=None)); {DONE}", "FAILED", []),
        ('context.session.connection().exec_driver_sql("SELECT colour FROM pins")', "FAILED", []),
    ],
)
@pytest.mark.filterwarnings("ignore::sqlalchemy.exc.SAWarning", "ignore:Pydantic serializer")
def test_a_local_commits_rows_and_its_runs_end_stand_or_fall_together(open_with, ending, state, stored):
    office = open_with(committing(f"{ADD}; {ending}"))
    assert carry_out(office) == state
    assert pins(office) == stored


@pytest.mark.parametrize("mode", ["", "outside = True"])
def test_a_refused_commit_sends_none_of_its_notices(open_with, mode):
    office = open_with(committing(f'context.notify("{APPROVER}", Notice("Pinned!")); raise Refusal("Full.")', mode))
    assert carry_out(office) == "DENIED"
    assert office.posts(APPROVER) == []


@pytest.mark.parametrize("saving", ["pass", "context.session.commit()"])
def test_an_outside_commits_rows_and_notices_are_kept(open_with, saving):
    notify = f'context.notify("{APPROVER}", Notice("Look!"))'
    office = open_with(committing(f"{SEND}; {ADD}; {notify}; {saving}; {DONE}", "outside = True"))
    assert carry_out(office) == "SUCCEEDED"
    assert pins(office) == ["Cake"]
    assert office.posts(APPROVER).words == "Look!"


@pytest.mark.parametrize(
    "ending", ["return None", f"context.session.add(Pin(text=None)); {DONE}", f"{BAD_NOTICE}; {DONE}"]
)
@pytest.mark.filterwarnings("ignore::sqlalchemy.exc.SAWarning")
def test_what_was_sent_but_cannot_be_recorded_goes_to_a_person(open_with, ending):
    assert carry_out(open_with(committing(f"{SEND}; {ending}", "outside = True"))) == "HANDED_OFF"
    assert len(sent()) == 1


@pytest.mark.parametrize(
    ("mode", "tries"), [("outside = True", 6), ("commit_mode = CommitMode.IDEMPOTENT", 6), (AT_MOST_ONCE, 1)]
)
def test_the_commit_mode_says_how_often_an_unanswered_commit_is_sent(open_with, mode, tries):
    office = open_with(committing(f"{SEND}; raise TimeoutError", mode))
    assert carry_out(office) == "HANDED_OFF"
    assert sent() == [f"steward-{office.runs()[0].id}"] * tries


def test_at_most_once_is_not_sent_again_after_a_crash(open_with):
    office = open_with(committing(f"{SEND}; raise SystemExit", AT_MOST_ONCE))
    with pytest.raises(SystemExit):
        carry_out(office)
    assert office.restart().runs()[0].state == "HANDED_OFF"
    assert len(sent()) == 1


def test_at_most_once_may_still_fail_for_certain(open_with):
    assert carry_out(open_with(committing('raise Failure("No such board.")', AT_MOST_ONCE))) == "FAILED"


def test_an_unanswered_undo_is_not_sent_again_either(open_with):
    office = open_with(committing(DONE, AT_MOST_ONCE).replace("        pass", f"        {SEND}; raise TimeoutError"))
    carry_out(office)
    office.undo(EMPLOYEE, office.posts(EMPLOYEE).having("run.undo")[0])
    office.advance(minutes=2, every=timedelta(seconds=20))
    assert len(sent()) == 1
    assert "please check there" in office.posts(EMPLOYEE).words
    assert office.posts(EMPLOYEE).having("run.undo") == []


@pytest.mark.parametrize("fault", ["raise KeyError", BAD_NOTICE])
def test_a_release_that_fails_does_not_keep_the_run_from_ending(open_with, fault):
    source = NOTES.replace("    def undo", f"    def release(self, context, proposal): {fault}\n    def undo")
    office = open_with(source, scenarios={"notes": {"approvers": "facilities"}})
    office.confirm(office.ask(EMPLOYEE, "pin a note", PIN))
    office.reject(APPROVER, office.cards()[0])
    assert office.runs()[0].state == "REJECTED"


def test_an_exception_may_be_the_reason_for_a_failure(open_with):
    office = open_with(committing('raise Failure(ValueError("No such board."))', "outside = True"))
    assert carry_out(office) == "FAILED"
    assert "No such board." in office.posts(EMPLOYEE).words


@pytest.mark.filterwarnings("ignore:Pydantic serializer")
def test_a_refusal_that_cannot_be_stored_still_ends_the_run(open_with):
    refuse = 'if context.run_id: raise Refusal(t("No: {why}", why=object()))\n        return Proposal'
    assert carry_out(open_with(committing(DONE, "outside = True").replace("return Proposal", refuse))) == "FAILED"


def test_an_error_caught_inside_a_write_never_loses_its_rows_in_silence(open_with):
    write = """with context.write() as context:
            context.session.exec(insert(Pin).values(text="Cake"))
            try: context.session.exec(insert(Pin).values(text="Cake"))
            except Exception: pass
        return Answer"""
    office = open_with(NOTES.replace("return Answer", write))
    office.say(EMPLOYEE, "read the notes", use("read_notes"))
    [result] = office.model.results()
    assert pins(office) == ([] if result.get("is_error") else ["Cake"])


def test_a_notice_keyed_by_its_run_is_not_taken_for_the_runs_card(open_with):
    notify = f'context.notify("{APPROVER}", Notice("Look!"), key=context.run_id)'
    carry_out(open_with(committing(f"{notify}; SENT.append(context.delivered_at(context.run_id)); {DONE}")))
    assert sent() == [None]


def test_tables_may_be_listed_in_any_order(open_with):
    source = NOTES.replace("tables=[Pin]", "tables=[Tag, Pin]").replace("class Text(", """
class Tag(TeamsTable, table=True):
    pin: str = Field(primary_key=True, foreign_key="pins.text")

class Text(""")  # fmt: skip
    assert carry_out(open_with(source)) == "SUCCEEDED"


def test_a_tool_whose_card_never_reads_the_same_twice_is_not_asked_for_ever(open_with):
    source = NOTES.replace('impact="None."', 'facts=[Fact("Ticket", __import__("secrets").token_hex())]')
    office = open_with(source)
    office.confirm(office.ask(EMPLOYEE, "pin it", PIN))
    assert office.runs()[0].state == "SUCCEEDED"
