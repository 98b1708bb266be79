import pytest

from web.site import BuildError
from web.site.archives import stock_library
from web.site.edits import apply, exports, library, scripts
from web.site.project import Project

ALL = library.EDITS | scripts.PYODIDE | scripts.PYSCRIPT


@pytest.fixture(scope="module")
def stock(site):
    project = Project()
    names = [*scripts.PYODIDE, *scripts.PYSCRIPT]
    return stock_library(project) | {
        n: (project.node_modules / n).read_text("utf-8") for n in names
    }


def test_each_edit_fits_today_and_stops_the_build_once_its_place_is_gone(stock):
    for path, replacements in ALL.items():
        for pattern, replacement in replacements.items():
            edit = {path: {pattern: replacement}}
            assert apply(edit, stock)[path] != stock[path]
            with pytest.raises(BuildError, match=f"{path} has changed"):
                apply(edit, stock | {path: "# Rewritten\n"})


def test_one_changed_line_among_sound_files_is_named(stock):
    assert library.trim(stock)
    changed = stock["asyncio/futures.py"].replace("logging.DEBUG", "logging.INFO")
    with pytest.raises(BuildError, match=r"asyncio/futures\.py has changed.*DEBUG"):
        library.trim(stock | {"asyncio/futures.py": changed})
    with pytest.raises(BuildError, match=r"pyscript/media\.py"):
        library.trim({path: text for path, text in stock.items() if path != "pyscript/media.py"})


def test_glue_that_binds_its_exports_in_a_new_way_stops_the_build(stock):
    with pytest.raises(BuildError, match="Pyodide has changed"):
        exports.drop_unused(b"", stock[scripts.GLUE].replace("wasmExports[", "exported["), "")
