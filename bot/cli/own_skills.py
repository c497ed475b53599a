"""Loads the skills that `skills` in config names."""

import importlib
import sys
from pathlib import Path

from bot.config.file import ConfigFile
from bot.config.problems import Problem
from bot.contract.skill import Skill
from bot.locale import catalogue
from bot.runtime.validation import validate_skill


def with_own_skills(built_in: list[Skill], modules: tuple[str, ...], file: ConfigFile) -> list[Skill]:
    """A module is looked for among the installed packages, and then beside `steward.yml`."""
    skills, folder = list(built_in), str(file.path.absolute().parent)
    if modules and folder not in sys.path:
        sys.path.append(folder)  # last, so that nothing there can stand in for Steward's own packages
    for position, name in enumerate(modules):
        try:
            module = importlib.import_module(name)
        except Exception as error:
            found = [f"it cannot be imported ({type(error).__name__}: {error})"]
        else:
            skill = getattr(module, "skill", None)
            found = validate_skill(skill, skills) if isinstance(skill, Skill) else ["it must export `skill = Skill(…)`"]
        if found:
            raise file.refusal(Problem(("skills", position), f"{name}: {breach}") for breach in found)
        skills.append(module.skill)
        catalogue.add_folder(Path(module.__file__ or ".").with_name("locale"))
    return skills
