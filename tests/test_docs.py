"""The examples in the README and the docs run, and their links lead somewhere."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import fan

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
API = ROOT / "docs" / "api.md"


@pytest.mark.parametrize(
    "page", [README, API, ROOT / "docs" / "solver.md"], ids=lambda page: page.name
)
def test_python_examples(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


def test_command_examples():
    examples = re.findall(
        r"^\$ (fan .*)\n((?:[^$`].*\n)*)", README.read_text("utf-8"), re.MULTILINE
    )
    assert examples
    for command, shown in examples:
        printed = subprocess.check_output([sys.executable, "-m", *shlex.split(command)], cwd=ROOT)
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(shown, printed.decode(), flags)


def undocumented(names, text):
    return [name for name in names if not re.search(rf"`{name}[`(]", text)]


def test_the_public_api_is_documented():
    assert undocumented(fan.__all__, API.read_text("utf-8")) == []
    others = "`Game.play(move)`, `game.play`, `played`, `FAN_COUNT`, `deal(game, number)`"
    assert undocumented(["play", "Game", "FAN", "deal"], others) == ["play", "Game", "FAN"]


@pytest.mark.parametrize("page", [README, *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name)
def test_links_within_the_project(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
