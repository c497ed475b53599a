import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_every_path_in_the_architecture_page_exists():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    paths = re.findall(r"`(\w+/[\w/.]*)`", page)
    bases = (ROOT, ROOT / "bot", ROOT / "bot" / "workflow")
    assert [path for path in paths if not any((base / path).exists() for base in bases)] == []
