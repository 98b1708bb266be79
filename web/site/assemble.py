"""The static build, from a checkout to a folder that any web server can serve under any path."""

import shutil
import tempfile
from pathlib import Path

from web.site import BuildError, art, page
from web.site.languages.packs import write_languages
from web.site.licences import write_licences
from web.site.offline import write_manifest, write_service_worker
from web.site.project import Project
from web.site.runtime import write_runtime

# Tells a build from a folder of someone's own files, which must never be replaced.
MARKER = ".fan-site"


def build(
    out: Path, address: str = "", project: Project | None = None, *, stock: bool = False
) -> None:
    """Replace `out` with a new build, or leave it as it was.

    `address` is for link previews. With `stock`, Pyodide and PyScript are left as published.
    """
    project = project or Project()
    out = out.resolve()
    if out.exists() and not (out / MARKER).exists() and (out.is_file() or any(out.iterdir())):
        raise BuildError(f"{out} holds something other than a built site, so it is left alone.")
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with (
            project.locked(),
            tempfile.TemporaryDirectory(prefix=".draft-", dir=out.parent) as scratch,
        ):
            project.install_packages()
            site, bundles = Path(scratch, "site"), Path(scratch, "bundles")
            site.mkdir()
            project.run_tool("bundle", bundles)
            _write_site(project, bundles, site, address, stock)
            if out.exists():
                out.rename(Path(scratch, "old"))
            site.rename(out)
    except OSError as error:
        raise BuildError(f"The site could not be built: {error}") from error


def _write_site(project: Project, bundles: Path, site: Path, address: str, stock: bool) -> None:
    (site / MARKER).touch()
    art.write_art(project.node_modules, site)
    text = _page(project, bundles, site, address, stock)
    # As bytes, because a changed line ending would break the hashes in its policy.
    (site / "index.html").write_bytes(text.encode())
    write_manifest(project, text, site)
    write_licences(project, site)
    write_service_worker(bundles / "service-worker.js", site)


def _page(project: Project, bundles: Path, site: Path, address: str, stock: bool) -> str:
    runtime = write_runtime(project, bundles / "interpreter.js", site, stock)
    markup, languages = write_languages(project, site)
    preview = None
    if (picture := project.root / "docs" / "images" / "table.jpg").exists():
        shutil.copy(picture, site / page.PREVIEW)
        preview = f"{address.rstrip('/') or '.'}/{page.PREVIEW}"
    # These go into the page itself, so that the first frame waits for no other file.
    styles, before_paint, first_paint = (
        (bundles / name).read_text("utf-8")
        for name in ("app.css", "before-paint.js", "first-paint.js")
    )
    choice = page.fill_in(bundles / "choose-language.js", "self.__LANGUAGES", languages)
    loader = page.fill_in(bundles / "loader.js", "self.__RUNTIME", runtime._asdict())
    head = page.head([choice, before_paint, first_paint, loader], styles, preview)
    replacements = {
        "<!-- build:head -->": head,
        '<link rel="stylesheet" href="app.css">': f"<style>{styles}</style>{_script(choice)}",
        '<script src="first-paint.js"></script>': _script(before_paint) + _script(first_paint),
        "<!-- build:runtime -->": page.python(runtime.config) + _script(loader),
    }
    return page.substitute(markup, replacements)


def _script(source: str) -> str:
    return f"<script>{source}</script>"
