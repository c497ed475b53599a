"""Takes a message in the thread of an approver's question as the answer to it."""

from bot.agent.inbox_job import InboxJob
from bot.contract.notices import Notice
from bot.contract.refusals import Refusal
from bot.locale import t
from bot.workflow.approval import questions


def answer_question(job: InboxJob) -> bool:
    """Pass the message on and return True, if it is in such a thread."""
    item = job.item
    if item.call or item.thread_ts is None or item.channel != item.user_id:
        return False
    with job.steward.read() as tx:
        if (asked := questions.asked_at(tx, item.user_id, item.thread_ts)) is None:
            return False
    with job.write() as tx:
        try:
            questions.answer(tx, *asked, job.actor, item.text)
        except Refusal as refusal:
            job.say(tx, refusal.notice)
        else:
            left_out = [t("Only your words were passed on, and not the attachments.")] if item.files else []
            job.say(tx, Notice(t("Your answer is on the card."), warnings=left_out))
        job.finish(tx)
    return True
