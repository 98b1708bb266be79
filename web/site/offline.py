"""What makes the site an app that can be installed: its manifest and its service worker."""

import json
import re
from pathlib import Path

from web.site.pages import PREVIEW, description
from web.site.project import digest, fill_in


def write_manifest(markup: str, site: Path) -> None:
    def icon(name: str, side: int) -> dict[str, str]:
        return {"src": f"icons/{name}-{side}.png", "sizes": f"{side}x{side}", "type": "image/png"}

    def screenshot(file: str, size: str, form: str, label: str) -> dict[str, str]:
        return {
            "src": file,
            "sizes": size,
            "type": "image/jpeg",
            "form_factor": form,
            "label": label,
        }

    colour = re.findall(r'<meta name="theme-color" content="(.*?)"', markup)[0]
    manifest = {
        "name": "Fan Solitaire",
        "short_name": "Fan",
        "description": description(None),
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "categories": ["games"],
        "theme_color": colour,
        "background_color": colour,
        "icons": [
            {"src": "icon.svg", "sizes": "any", "type": "image/svg+xml"},
            icon("icon", 192),
            icon("icon", 512),
            icon("maskable", 512) | {"purpose": "maskable"},
        ],
        "screenshots": [
            screenshot(PREVIEW, "1280x760", "wide", "The Fan, with a hint"),
            screenshot("phone.jpg", "780x1520", "narrow", "La Belle Lucie, with a hint"),
        ],
        "shortcuts": [
            {"name": name, "url": f"./?open={name.lower()}", "icons": [icon("icon", 192)]}
            for name in ("Today", "Learn")
        ],
    }
    (site / "manifest.webmanifest").write_text(json.dumps(manifest, indent=1), "utf-8")


def version_of(site: Path, root_page: str) -> str:
    """The pages and the worker all know it, so they can tell whether they belong together."""
    return _short(digest(json.dumps([_entries(site), root_page]).encode()))


def write_service_worker(script: Path, site: Path, version: str, pages: list[str]) -> None:
    """It keeps each file that the site has so far, and answers for `pages` with the root page."""
    known = {"files": _entries(site), "version": version, "pages": pages}
    (site / "service-worker.js").write_bytes(fill_in(script, "self.__SITE", known).encode())


def _entries(site: Path) -> list[dict[str, str]]:
    files = sorted(path for path in site.rglob("[!.]*") if path.is_file())
    hashes = {path.relative_to(site).as_posix(): digest(path.read_bytes()) for path in files}
    return [{"url": url, "revision": _short(sha), "integrity": sha} for url, sha in hashes.items()]


def _short(integrity: str) -> str:
    return re.sub(r"\W", "", integrity)[-12:]
