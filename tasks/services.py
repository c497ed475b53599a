"""What each job does. Celery's workers and the test office both come through here."""

from dataclasses import dataclass
from typing import Self, assert_never

from slack_sdk import WebClient

from bot.agent.conversation import converse
from bot.agent.model import Model, connect_model
from bot.slack.client import connect
from bot.slack.delivery import deliver
from bot.workflow.commit import advance
from bot.workflow.deadlines import meet_deadlines
from bot.workflow.handoff.escalation import escalate
from bot.workflow.handoff.intake import pass_on
from bot.workflow.steward import Job, Steward
from bot.workflow.sweep import tend_skill


@dataclass(frozen=True)
class Services:
    steward: Steward
    slack: WebClient
    model: Model | None

    @classmethod
    def of(cls, steward: Steward) -> Self:
        return cls(steward, connect(steward.env), connect_model(steward.env, steward.config))

    def perform(self, job: Job, key: str) -> None:
        match job:
            case Job.CONVERSE:
                converse(self.steward, self.model, key)
            case Job.ADVANCE:
                advance(self.steward, key)
            case Job.DELIVER:
                deliver(self.steward, self.slack, key)
            case Job.MEET_DEADLINES:
                meet_deadlines(self.steward)
            case Job.PASS_ON:
                pass_on(self.steward, key)
            case Job.ESCALATE_TICKETS:
                escalate(self.steward)
            case Job.TEND_SKILL:
                tend_skill(self.steward, key)
            case _:
                assert_never(job)
