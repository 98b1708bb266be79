"""Installs the last commit with pip, from a git URL and from a wheel, and checks `fan play`."""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tests.installing import check_fan_play
from web.site.project import CHECKOUT


def new_environment(folder):
    venv.create(folder, with_pip=True)
    return folder / ("Scripts" if sys.platform == "win32" else "bin")


def pip(programs, *arguments):
    command = [programs / "pip", "--quiet", "--disable-pip-version-check", *arguments]
    subprocess.run(command, check=True)


def check(programs, source, label):
    pip(programs, "install", source)
    check_fan_play([programs / "fan"], programs, os.environ | {"PATH": ""})
    assert not list(programs.parent.glob("**/site-packages/web"))
    print(f"From {label}: fan play serves the game", flush=True)


def main():
    url = f"git+{CHECKOUT.as_uri()}"
    with tempfile.TemporaryDirectory() as scratch:
        check(new_environment(Path(scratch, "git")), url, "a git URL")
        programs = new_environment(Path(scratch, "wheel"))
        pip(programs, "wheel", "--no-deps", "--wheel-dir", scratch, url)
        check(programs, next(Path(scratch).glob("*.whl")), "a wheel")


if __name__ == "__main__":
    main()
