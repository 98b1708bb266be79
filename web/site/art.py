"""The site's pictures: court figures, the tables' grain, the typeface, icons and previews."""

import shutil
from functools import partial
from pathlib import Path

from fan.games import VARIANTS
from web.site.pages import PREVIEW
from web.site.project import Project

_TYPEFACE = "@fontsource/roboto-slab/files/roboto-slab-latin-700-normal.woff2"


def write_art(project: Project, site: Path) -> None:
    icon = project.web / "icon.svg"
    tools = (("courts", "art", ()), ("grain", "art", ()), ("icons", "icons", (icon,)))
    for tool, folder, inputs in tools:
        drawn = project.cached(tool, [project.tool(tool), *inputs], partial(project.run_tool, tool))
        shutil.copytree(drawn, site / folder, dirs_exist_ok=True)
    shutil.copy(icon, site)
    (site / "fonts").mkdir()
    shutil.copyfile(project.node_modules / _TYPEFACE, site / "fonts" / "index.woff2")


def write_previews(project: Project, site: Path) -> None:
    """For shared links and for installers. `python -m tests.pictures` takes them."""
    images = project.root / "docs" / "images"
    shutil.copyfile(images / "table.jpg", site / PREVIEW)
    shutil.copyfile(images / "phone.jpg", site / "phone.jpg")
    for key in VARIANTS:
        picture = project.web / "previews" / f"{key}.jpg"
        # A new game has none until the pictures are taken again, which needs a build.
        shutil.copyfile(picture if picture.exists() else site / PREVIEW, site / key / PREVIEW)
