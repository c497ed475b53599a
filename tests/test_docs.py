import re
from pathlib import Path

from bot import sdk

ROOT = Path(__file__).parents[1]


def test_every_path_in_the_architecture_page_exists():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    paths = re.findall(r"`(\w+/[\w/.]*)`", page)
    bases = (ROOT, ROOT / "bot", ROOT / "bot" / "workflow")
    assert [path for path in paths if not any((base / path).exists() for base in bases)] == []


def test_the_skills_page_names_all_that_the_sdk_exports():
    page = (ROOT / "docs" / "skills.md").read_text(encoding="utf-8")
    assert [name for name in sdk.__all__ if not re.search(rf"\b{name}\b", page)] == []
