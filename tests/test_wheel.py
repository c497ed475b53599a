import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]
PACKAGES = ("bot", "tasks", "models", "prompts")


def test_the_wheel_carries_every_file_of_the_four_packages(tmp_path):
    [path] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    sources = [file for package in PACKAGES for file in (ROOT / package).rglob("*") if file.is_file()]
    with zipfile.ZipFile(path) as wheel:
        carried = [name for name in wheel.namelist() if ".dist-info/" not in name]
        assert wheel.read("bot/slack/manifest.yml") == (ROOT / "manifest.yml").read_bytes()
    assert sorted(carried) == sorted(file.relative_to(ROOT).as_posix() for file in sources if file.suffix != ".pyc")
