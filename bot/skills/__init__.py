"""What Steward can do. Each folder here exports one `skill`."""

import importlib
import pkgutil

from bot.contract.skill import Skill


def built_in_skills() -> list[Skill]:
    return [importlib.import_module(module.name).skill for module in pkgutil.iter_modules(__path__, f"{__name__}.")]
