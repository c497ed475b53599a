"""All that a team's own skill needs to import. These names keep working in every later release."""

from bot.config.terms import Effect, Level, Settings
from bot.locale import Day, Mention, Moment, Money, Span, t
from bot.policy.scenarios import Scenario
from bot.workflow.arguments import Arguments, LocalTime
from bot.workflow.context import Context
from bot.workflow.contract import Answer, Proposal, ReadTool, Receipt, Skill, WriteTool
from bot.workflow.notices import Call, Fact, Notice
from bot.workflow.refusals import Failure, Refusal
from models.table import Table

__all__ = [
    "Answer",
    "Arguments",
    "Call",
    "Context",
    "Day",
    "Effect",
    "Fact",
    "Failure",
    "Level",
    "LocalTime",
    "Mention",
    "Moment",
    "Money",
    "Notice",
    "Proposal",
    "ReadTool",
    "Receipt",
    "Refusal",
    "Scenario",
    "Settings",
    "Skill",
    "Span",
    "Table",
    "WriteTool",
    "t",
]
