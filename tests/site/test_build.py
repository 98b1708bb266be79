import gzip
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hosting import COMPRESSED, gzipped, hosted
from tests.projects import append
from web.site import BuildError
from web.site.assemble import build
from web.site.project import CHECKOUT, digest


def archive(site, name):
    [path] = site.glob(f"runtime/{name}-*.zip.gz")
    return set(zipfile.ZipFile(io.BytesIO(gzip.decompress(path.read_bytes()))).namelist())


def contents(site):
    return {p.relative_to(site).as_posix(): p.read_bytes() for p in site.rglob("*") if p.is_file()}


def complaint(project, **environment):
    command = [sys.executable, project.root / "build.py"]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


def test_the_page_gets_the_app_compiled_but_not_the_command_line_or_the_build(site):
    names = archive(site, "app")
    assert {"web/app.pyc", "web/table/table.pyc", "fan/solver/__init__.pyc"} <= names
    assert all(name.endswith(".pyc") for name in names | archive(site, "library"))
    assert not [name for name in names if name.startswith(("fan/cli", "web/site", "web/node"))]
    assert "fan/formats/decoding.pyc" not in names


def test_the_library_follows_late_and_hidden_imports(project, site, tmp_path):
    (project.web / "extra.py").write_text(
        "def later(random, when):\n"
        "    import colorsys\n"
        "    from html import parser\n"
        "    import uuid\n"
        "    return 'x'.encode('koi8_r'), when.strptime('1', '%d'), uuid.uuid5\n"
        "if TYPE_CHECKING:\n"
        "    import sqlite3\n"
    )
    build(tmp_path / "out", project=project)
    added = archive(tmp_path / "out", "library") - archive(site, "library")
    wanted = {"colorsys", "html/parser", "_markupbase", "encodings/koi8_r", "_strptime"}
    assert {f"{name}.pyc" for name in wanted} <= added
    assert not [name for name in added if name.startswith("sqlite3")]


def test_an_import_that_the_page_lacks_stops_the_build_and_keeps_the_last_one(project, tmp_path):
    out = tmp_path / "out"
    build(out, project=project)
    before = contents(out)
    append(project.web / "app.py", "\ndef later():\n    import tqdm\n")
    with pytest.raises(BuildError, match=r"web/app\.py needs .*tqdm"):
        build(out, project=project)
    assert contents(out) == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["checkout", "out"]


def test_a_mistake_in_a_stylesheet_is_named(project):
    append(project.web / "styles" / "app.css", '\n@import "nowhere.css";\n')
    assert re.search(r"app\.css.*nowhere\.css", complaint(project))


def test_builds_at_the_same_time_give_the_same_bytes(project, tmp_path):
    outs = [tmp_path / "one", tmp_path / "two"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda out: build(out, project=project), outs))
    assert contents(outs[0]) == contents(outs[1])


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "thesis.txt").write_text("Four years")
    with pytest.raises(BuildError, match="left alone"):
        build(tmp_path)
    assert contents(tmp_path) == {"thesis.txt": b"Four years"}


def test_a_missing_node_gets_one_line(project, tmp_path):
    assert "needs Node.js 20 or newer" in complaint(project, PATH=str(tmp_path))


def test_a_failed_download_gets_one_line(project, tmp_path):
    project.node_modules.unlink()
    with hosted(tmp_path / "nothing") as registry:
        line = complaint(
            project, npm_config_registry=registry.url, npm_config_cache=str(tmp_path / "npm")
        )
    assert registry.sent
    assert line.startswith("npm could not download the packages: ")
    assert "404" in line


def offline_copy(site):
    script = (site / "service-worker.js").read_text("utf-8")
    entries = json.loads(re.search(r'\[\{"url":.*?\}\]', script)[0])
    return {entry["url"]: entry["integrity"] for entry in entries}


def test_the_offline_copy_has_one_page_and_every_file_that_play_needs(site):
    unlisted = (".fan-site", "service-worker.js", "/index.html", "preview.jpg", "phone.jpg")
    assert offline_copy(site) == {
        name: digest(file) for name, file in contents(site).items() if not name.endswith(unlisted)
    }


def test_the_offline_copy_and_any_page_are_within_the_budget_as_pages_sends_them(site):
    def size(name):
        content = (site / name).read_bytes()
        return len(gzipped(content) if name.endswith(COMPRESSED) else content)

    largest_page = max(size(name) for name in contents(site) if name.endswith("/index.html"))
    assert largest_page + sum(map(size, [*offline_copy(site), "service-worker.js"])) <= 5_000_000


def test_the_licences_cover_what_is_bundled(site):
    page = (site / "licences.html").read_text("utf-8")
    for words in (
        *("Pyodide", "Mozilla Public License", "PYTHON SOFTWARE FOUNDATION LICENSE"),
        *("@pyscript/core", "polyscript", "Apache License", "workbox-routing"),
        *("Adrian Kennard", "lucide-static", "roboto-slab"),
    ):
        assert words in page


def test_the_lock_file_leaves_the_registry_to_each_user():
    assert '"resolved"' not in (CHECKOUT / "web" / "package-lock.json").read_text("utf-8")
