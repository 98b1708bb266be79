"""The static build, from a checkout to a folder that any web server can serve under any path."""

import re
import tempfile
from pathlib import Path

from web.site import BuildError, art, offline, pages
from web.site.languages.packs import write_languages
from web.site.licences import write_licences
from web.site.project import Project
from web.site.runtime import write_runtime
from web.site.shell import Shell

# Tells a build from a folder of someone's own files, which must never be replaced.
MARKER = ".fan-site"


def build(
    out: Path, address: str = "", project: Project | None = None, *, stock: bool = False
) -> None:
    """Replace `out` with a new build, or leave it as it was.

    `address` is its public one. With `stock`, Pyodide and PyScript are left as published.
    """
    project = project or Project()
    if address and not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", address):
        raise BuildError(f"--url needs an address like https://example.org/fan/, not {address}")
    url = address and address.rstrip("/") + "/"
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
            _write_site(project, bundles, site, url, stock)
            if out.exists():
                out.rename(Path(scratch, "old"))
            site.rename(out)
    except OSError as error:
        raise BuildError(f"The site could not be built: {error}") from error


def _write_site(project: Project, bundles: Path, site: Path, url: str, stock: bool) -> None:
    (site / MARKER).touch()
    art.write_art(project, site)
    runtime = write_runtime(project, bundles / "interpreter.js", site, stock)
    languages = write_languages(project, site)
    write_licences(project, site)
    offline.write_manifest(languages[0].markup, site)

    shell, every_page = Shell(bundles, runtime, languages), pages.every_page(languages)
    texts = {
        page.path: shell.around(pages.render(page, languages, url), page.language)
        for page in every_page
    }
    version = offline.version_of(site, texts[""])

    def write_page(path: str) -> None:
        stamp = f'<meta name="version" content="{version}"></head>'
        (site / path).mkdir(exist_ok=True)
        # As bytes, because a changed line ending would break the hashes in its policy.
        (site / path / "index.html").write_bytes(texts[path].replace("</head>", stamp, 1).encode())

    root, *others = texts
    write_page(root)
    offline.write_service_worker(bundles / "service-worker.js", site, version, others)
    # What follows is no part of the offline copy.
    for path in others:
        write_page(path)
    art.write_previews(project, site)
    if url:
        pages.write_sitemap(every_page, url, site)
