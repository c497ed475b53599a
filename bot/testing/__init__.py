"""Stand-ins and fixtures for testing Steward and its skills."""

from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, LEAD
from bot.testing.model import use

__all__ = ["ADMIN", "APPROVER", "COLLEAGUE", "EMPLOYEE", "LEAD", "use"]
