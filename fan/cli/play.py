"""`fan play`: serves the site in the installed package or, in a checkout, a fresh build."""

import subprocess
import sys
from argparse import Namespace
from pathlib import Path

from fan.cli.console import CommandError

PACKAGED_SITE = Path(__file__).with_name("static")
CHECKOUT = Path(__file__).parents[2]


def run(arguments: Namespace) -> int:
    # The other commands should not wait for a web server to load.
    from fan.cli.serve import serve

    site = PACKAGED_SITE if PACKAGED_SITE.is_dir() else _built_site()
    serve(site, arguments.port, open_browser=not arguments.no_browser)
    return 0


def _built_site() -> Path:
    if not (CHECKOUT / "index.html").exists():
        raise CommandError("This copy of the package lacks the game's site: install it again.")
    if subprocess.run([sys.executable, CHECKOUT / "build.py"]).returncode:
        raise CommandError("The site could not be built.")
    return CHECKOUT / "_site"
