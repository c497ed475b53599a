"""The `open_ticket` tool, for a person who asks to report something."""

from pydantic import Field

from bot.handoff.opening import asked_for, open_ticket
from bot.sdk import Answer, Arguments, Context, Fact, Guess, Listing, Notice, ReadTool, t
from bot.workflow.context import TransactionContext
from bot.workflow.proposals import word_signals
from models.tickets import Cause


class Report(Arguments):
    summary: str = Field(min_length=1, max_length=1500, description="The matter, in the person's own words.")


# Not a write tool: asking for a person needs nobody's yes, and no level or signal may hold it.
class OpenTicket(ReadTool[Report]):
    """Open a ticket for staff, when the person asks for a person or asks to report something. One for each message.

    Never call it because you cannot answer: say so, and they are offered a button. Code tells them of the ticket.
    """

    name = "open_ticket"
    arguments = Report
    untrusted = False
    private = True

    def read(self, context: Context, arguments: Report) -> Answer:
        assert isinstance(context, TransactionContext)
        person, trace_id = context.actor.id, context.trace_id
        files = [Fact(t("Attached"), Listing([*context.files]), wide=True)] if context.files else []
        subject = Fact(t("In the assistant's words"), arguments.summary, wide=True)
        # The model chose to send this, so a sensitive matter waits for the person to press Share.
        is_sensitive = bool(word_signals(context, self.scenario, [arguments.summary]))
        with context.write() as context:
            # By the message, and not the call: after a crash the model may word its call anew.
            earlier = asked_for(context.tx, person, trace_id)
            ticket = earlier or open_ticket(
                context.tx, Cause.ASKED, person, trace_id, shared=not is_sensitive, subject=subject, facts=files
            )
        status = "Sent to staff." if ticket.shared else "Staff see the matter once the person presses Share."
        if earlier:
            status = "This message has opened a ticket already, and nothing was added."
        return Answer({"ticket": ticket.id, "status": status}, Notice(t("Ticket {id}.", id=ticket.id)))


def offer_a_person(context: Context, message: str) -> Guess:
    """Return the guess that a person is wanted. It only asks, and the router adds the button that opens a ticket."""
    return Guess(OpenTicket.name, {"summary": message}, Notice(t("That sounds like something for a person.")))
