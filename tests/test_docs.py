"""The manual's examples run, and its links, paths and commands lead somewhere."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import fan

ROOT = Path(__file__).parents[1]
API = ROOT / "docs" / "api.md"
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = [*MANUAL, ROOT / "CHANGELOG.md"]  # which may name what is gone
COMMAND = re.compile(r"^\$ (fan .*)\n((?:[^$`].*\n)*)", re.MULTILINE)


def each_page(holding=""):
    pages = [page for page in PAGES if holding in page.read_text("utf-8")]
    assert pages
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@each_page(holding=">>> ")
def test_python_examples(page):
    assert not doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed


@each_page(holding="\n$ fan ")
def test_command_examples(page):
    for command, shown in COMMAND.findall(page.read_text("utf-8")):
        printed = subprocess.check_output([sys.executable, "-m", *shlex.split(command)], cwd=ROOT)
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(shown, printed.decode(), flags), command


def undocumented(names, text):
    return [name for name in names if not re.search(rf"`{name}[`(]", text)]


def test_the_public_api_is_documented():
    assert undocumented(fan.__all__, API.read_text("utf-8")) == []
    others = "`Game.play(move)`, `game.play`, `played`, `FAN_COUNT`, `deal(game, number)`"
    assert undocumented(["play", "Game", "FAN", "deal"], others) == ["play", "Game", "FAN"]


@each_page()
def test_links_within_the_project(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_the_files_and_modules_that_it_names_exist(page):
    text = page.read_text("utf-8")
    paths = re.findall(r"`((?:fan|web|tests)/[\w/-]*(?:/|\.py|\.js|\.css|\.html))`", text)
    modules = re.findall(r"python -m ((?:fan|web|tests)\.[\w.]*\w)", text)
    paths += [module.replace(".", "/") + ".py" for module in modules]
    assert [path for path in paths if not (ROOT / path).exists()] == []
