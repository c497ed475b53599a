"""What each job does. Celery's workers and the test office both come through here."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self, assert_never

from slack_bolt import App

from bot.agent.llm.connect import connect_model
from bot.agent.llm.model import Model
from bot.agent.slots import ModelSlots
from bot.agent.worker import converse
from bot.handoff.escalation import escalate
from bot.handoff.intake import pass_on
from bot.runtime.steward import Job, Steward
from bot.slack.app import build_bolt_app
from bot.slack.client import Client, connect
from bot.slack.delivery.worker import deliver
from bot.slack.dispatch import handle_deferred
from bot.workflow import memberships
from bot.workflow.approval.deadlines import handle_overdue
from bot.workflow.approval.rechecks import recheck_due
from bot.workflow.commit import execute
from bot.workflow.sweep import run_scheduled


@dataclass(frozen=True)
class Services:
    """What a worker needs to do any job."""

    steward: Steward
    slack: Client
    model: Model | None
    slots: ModelSlots = field(default_factory=ModelSlots)

    @classmethod
    def of(cls, steward: Steward) -> Self:
        return cls(steward, connect(steward.env, steward.clock), connect_model(steward.env, steward.config))

    @cached_property
    def bolt(self) -> App:
        """The Bolt app. Building it asks Slack who the bot is, so a worker does that only once it needs it."""
        return build_bolt_app(self.steward, self.slack)

    def perform(self, job: Job, key: str) -> None:
        """Do one job, for the conversation, run, channel or skill that the key names."""
        match job:
            case Job.CONVERSE:
                converse(self.steward, self.model, self.slots, key)
            case Job.EXECUTE:
                execute(self.steward, key)
            case Job.DELIVER:
                deliver(self.steward, self.slack, key)
            case Job.HANDLE_OVERDUE:
                handle_overdue(self.steward)
            case Job.HANDLE_DEFERRED:
                handle_deferred(self.steward, self.bolt)
            case Job.RECHECK:
                recheck_due(self.steward)
            case Job.LIST_MEMBERS:
                memberships.refresh(self.steward)
            case Job.PASS_ON:
                pass_on(self.steward, key)
            case Job.ESCALATE_TICKETS:
                escalate(self.steward)
            case Job.RUN_SCHEDULED:
                run_scheduled(self.steward, key)
            case _:
                assert_never(job)
