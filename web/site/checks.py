"""Runs the linters, the tests and Babel in an environment of their own, .venv, which it makes."""

import os
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

from web.site import BuildError
from web.site.project import CHECKOUT

ENVIRONMENT = CHECKOUT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / "python"
# Chromium without its windows and menus opens a page in two thirds of the time.
SHELL = "chromium-headless-shell"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def lint() -> int:
    _make_environment()
    return max(_run(PROGRAMS / program, *arguments) for program, *arguments in LINTERS)


def test(pytest_arguments: list[str]) -> int:
    _make_environment()
    provide_chromium()
    return _run(PYTHON, "-m", "pytest", "--numprocesses=2", "--dist=worksteal", *pytest_arguments)


def update_messages(new_codes: list[str]) -> int:
    _make_environment()
    return _run(PYTHON, "-m", "web.site.languages.messages", *new_codes)


def find_chromium(*, whole: bool = False) -> str | None:
    """A Chromium on the PATH. Without one, the tests use Playwright's own."""
    names = (*CHROMIUM_NAMES, SHELL) if whole else (SHELL, *CHROMIUM_NAMES)
    return next(filter(None, map(shutil.which, names)), None)


def _run(*command: str | Path, quiet: bool = False) -> int:
    return abs(subprocess.run(command, cwd=CHECKOUT, capture_output=quiet).returncode)


def _make_environment() -> None:
    settings = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))
    wanted = [*settings["project"]["dependencies"], *settings["dependency-groups"]["dev"]]
    record, contents = ENVIRONMENT / "installed.txt", "\n".join([sys.version, *wanted])
    if record.exists() and record.read_text() == contents:
        return
    print("Installing the test tools into .venv...", flush=True)
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=sys.platform != "win32")
    except (OSError, subprocess.CalledProcessError) as error:
        raise BuildError(f"Could not make .venv (Debian needs python3-venv): {error}") from error
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", *wanted]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        reason = done.stderr.strip().rpartition("\n")[2]
        raise BuildError(f"pip could not install the test tools: {reason}")
    record.write_text(contents)


def provide_chromium() -> None:
    if find_chromium() or _playwright_chromium_starts():
        return
    print("Installing Chromium...", flush=True)
    download = (PYTHON, "-m", "playwright", "install", "--only-shell", "chromium")
    if _run(*download, quiet=True) == 0 and _playwright_chromium_starts():
        return
    # Only root may install a package, and it is not for a test run to ask for a password.
    if shutil.which("apt-get") and os.geteuid() == 0:
        print("Playwright's download did not work, so trying Debian's package...", flush=True)
        apt = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get")
        _run(*apt, "update", quiet=True)
        _run(*apt, "install", "-y", "--no-install-recommends", SHELL, quiet=True)
    if not find_chromium():
        raise BuildError(
            "Chromium could not be installed for the tests. Put one on the PATH: "
            f"on Debian, run `sudo apt-get install {SHELL}`."
        )


def _playwright_chromium_starts() -> bool:
    trial = (
        "from playwright.sync_api import sync_playwright\n"
        "with sync_playwright() as p: p.chromium.launch().close()"
    )
    return _run(PYTHON, "-c", trial, quiet=True) == 0
