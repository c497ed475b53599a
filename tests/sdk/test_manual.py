"""The skill in docs/skills.md, and its test, as a team would run them from a folder of their own."""

import re
import subprocess
import sys
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "skills.md"


def test_the_leave_skill_is_short_and_passes_its_own_test(tmp_path):
    skill, test, *_ = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "leave.py").write_text(skill, encoding="utf-8")
    (tmp_path / "test_leave.py").write_text(test, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload"]  # other libraries' take seconds
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 passed" in done.stdout, done.stdout
    assert len(skill.splitlines()) < 60
