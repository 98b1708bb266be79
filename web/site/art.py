"""The court figures and the typeface of the indices."""

import shutil
from pathlib import Path

from web.site.project import Project

_TYPEFACE = "@fontsource/roboto-slab/files/roboto-slab-latin-700-normal.woff2"


def write_art(node_modules: Path, site: Path) -> None:
    project = Project(node_modules.parents[1])
    courts = project.cached(
        "courts", [project.tool("courts")], lambda folder: project.run_tool("courts", folder)
    )
    shutil.copytree(courts, site / "art", dirs_exist_ok=True)
    (site / "fonts").mkdir(exist_ok=True)
    shutil.copyfile(node_modules / _TYPEFACE, site / "fonts" / "index.woff2")
