"""What a skill imports, built-in or a team's own. These names keep working in every later release."""

from bot.config.problems import Problem
from bot.config.terms import Effect, Level, OnTimeout, Settings
from bot.contract.actors import Actor, is_person, mention
from bot.contract.arguments import Arguments, LocalTime
from bot.contract.context import Context, Pending, RunInfo
from bot.contract.forms import Form, FormField, Option
from bot.contract.intents import Guess, Intent
from bot.contract.json_values import check_exact, exact_facts, exact_fields
from bot.contract.notices import Button, Call, Fact, File, Line, Notice, OpenForm, RunCommand, Visit, withdraw_button
from bot.contract.refusals import DirectoryDown, Failure, Refusal, Throttled, UnknownOutcome
from bot.contract.schemas import arguments_from_schema
from bot.contract.skill import Command, Page, ServiceHealth, Skill
from bot.contract.tools import Answer, CommitMode, Proposal, ReadTool, Receipt, WriteTool
from bot.locale import Code, Day, Duration, Link, Listing, Markdown, Mention, Moment, Money, Part, Span, plural, t
from bot.policy.scenarios import Scenario
from models.db.table import Table
from models.runs import State

__all__ = [
    "Actor",
    "Answer",
    "Arguments",
    "Button",
    "Call",
    "Code",
    "Command",
    "CommitMode",
    "Context",
    "Day",
    "DirectoryDown",
    "Duration",
    "Effect",
    "Fact",
    "Failure",
    "File",
    "Form",
    "FormField",
    "Guess",
    "Intent",
    "Level",
    "Line",
    "Link",
    "Listing",
    "LocalTime",
    "Markdown",
    "Mention",
    "Moment",
    "Money",
    "Notice",
    "OnTimeout",
    "OpenForm",
    "Option",
    "Page",
    "Part",
    "Pending",
    "Problem",
    "Proposal",
    "ReadTool",
    "Receipt",
    "Refusal",
    "RunCommand",
    "RunInfo",
    "Scenario",
    "ServiceHealth",
    "Settings",
    "Skill",
    "Span",
    "State",
    "Table",
    "Throttled",
    "UnknownOutcome",
    "Visit",
    "WriteTool",
    "arguments_from_schema",
    "check_exact",
    "exact_facts",
    "exact_fields",
    "is_person",
    "mention",
    "plural",
    "t",
    "withdraw_button",
]
