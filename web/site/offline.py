"""What makes the site an app that can be installed: icons, manifest and service worker."""

import json
import re
import shutil
from html import unescape
from pathlib import Path

from web.site.page import PREVIEW, digest, fill_in
from web.site.project import Project

NAME = "Fan Solitaire"


def write_manifest(project: Project, page: str, site: Path) -> None:
    icon = project.web / "icon.svg"
    shutil.copy(icon, site)
    recipe = [icon, project.tool("icons")]
    icons = project.cached("icons", recipe, lambda out: project.run_tool("icons", out))
    shutil.copytree(icons, site / "icons")
    colour = _meta(page, "theme-color")
    manifest = {
        "name": NAME,
        "short_name": "Fan",
        "description": _meta(page, "description"),
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "categories": ["games"],
        "theme_color": colour,
        "background_color": colour,
        "icons": [
            {"src": "icon.svg", "sizes": "any", "type": "image/svg+xml"},
            {"src": "icons/icon-192.png", "sizes": "192x192", "type": "image/png"},
            {"src": "icons/icon-512.png", "sizes": "512x512", "type": "image/png"},
            {
                "src": "icons/maskable-512.png",
                "sizes": "512x512",
                "type": "image/png",
                "purpose": "maskable",
            },
        ],
    }
    (site / "manifest.webmanifest").write_text(json.dumps(manifest, indent=1), "utf-8")


def _meta(page: str, name: str) -> str:
    found = re.search(rf'<meta\s+name="{name}"\s+content="([^"]*)"', page)
    return unescape(found[1]) if found else ""


def write_service_worker(script: Path, site: Path) -> None:
    """Call this last: it lists every other file with its hash."""
    # The page and the worker both know the version, so they can tell whether they belong together.
    version = re.sub(r"\W", "", digest(json.dumps(_entries(site)).encode()))[-12:]
    page = site / "index.html"
    stamp = f'<meta name="version" content="{version}"></head>'
    page.write_bytes(page.read_bytes().replace(b"</head>", stamp.encode(), 1))
    text = fill_in(script, "self.__SITE", {"files": _entries(site), "version": version})
    (site / "service-worker.js").write_bytes(text.encode())


def _entries(site: Path) -> list[dict[str, str]]:
    entries = []
    for path in sorted(site.rglob("*")):
        if path.is_file() and path.name != PREVIEW and not path.name.startswith("."):
            integrity = digest(path.read_bytes())
            entries.append(
                {
                    "url": path.relative_to(site).as_posix(),
                    "revision": re.sub(r"\W", "", integrity)[-12:],
                    "integrity": integrity,
                }
            )
    return entries
