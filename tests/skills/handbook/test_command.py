import json
import subprocess
import sys
from contextlib import closing

import pytest

from bot.playground.loopback import Loopback, Response


@pytest.fixture
def hub():
    with closing(Loopback(lambda request: Response(status=403))) as hub:
        yield hub


@pytest.fixture
def search(tmp_path, folder, hub):
    (folder / "leave.md").write_text("# Sick leave\n\nIt is paid.")

    def run(*arguments, config="handbook: {path: handbook}", first=""):
        (tmp_path / "steward.yml").write_text(config)
        program = f"import sys\n{first}\nfrom bot.cli.main import main\nmain()"
        command = [sys.executable, "-c", program, "handbook", "search", *arguments]
        env = {"HOME": str(tmp_path), "HF_ENDPOINT": hub.url}
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8", check=False)

    return run


def test_when_the_download_fails_keywords_serve_and_remarks_stay_out_of_the_json(search, folder):
    (folder / "broken.pdf").write_text("no")
    done = search("sick leave", "--format", "json")
    assert json.loads(done.stdout) == [{"source": "leave.md › Sick leave", "text": "It is paid.", "score": 1.0}]
    assert "keywords only" in done.stderr
    assert "broken.pdf" in done.stderr
    assert "Traceback" not in done.stderr


def test_without_the_extra_it_says_what_to_install(search):
    done = search("sick", "leave", first="sys.modules['onnxruntime'] = None")
    assert done.stdout == "1.00  leave.md › Sick leave\n      It is paid.\n"
    assert "`embeddings` extra" in done.stderr


@pytest.mark.parametrize(("config", "mend"), [("timezone: UTC", "add `handbook"), ("handbook: {path: x}", "no folder")])
def test_a_missing_handbook_is_an_error_that_says_how_to_mend_it(search, config, mend):
    done = search("leave", config=config)
    assert done.returncode == 1
    assert mend in done.stderr


def test_loading_the_skill_imports_nothing_heavy():
    program = "import sys, bot.skills.handbook; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert {"numpy", "onnxruntime", "huggingface_hub", "pypdf", "mammoth", "bs4", "opencc"}.isdisjoint(loaded)
