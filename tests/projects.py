"""A private copy of the checkout, for tests that change the sources and build again."""

import os
import shutil
import sys

from web.site.project import Project

if sys.platform == "win32":  # where a symbolic link needs a privilege, and a junction does not
    from _winapi import CreateJunction as link_folder
else:
    link_folder = os.symlink


def copy_project(folder):
    real = Project()
    unwanted = shutil.ignore_patterns("node_modules", "__pycache__")
    for name in ("fan", "web", "docs/images"):
        shutil.copytree(real.root / name, folder / name, ignore=unwanted)
    for name in ("index.html", "LICENSE", "README.md", "build.py", "pyproject.toml"):
        shutil.copy(real.root / name, folder)
    copy = Project(folder)
    link_folder(str(real.node_modules), str(copy.node_modules))
    with real.locked():
        shutil.copytree(real.cache, copy.cache, ignore=shutil.ignore_patterns("lock*"))
    return copy


def append(path, text):
    path.write_text(path.read_text("utf-8") + text, "utf-8")
