"""The built-in skills. Each folder exports one `skill`, and is found without being listed anywhere."""

import importlib
import pkgutil

from bot.sdk import Skill


def built_in_skills() -> list[Skill]:
    """Return every folder's skill in alphabetical order, which is the order in which the router tries them."""
    return [importlib.import_module(module.name).skill for module in pkgutil.iter_modules(__path__, f"{__name__}.")]
