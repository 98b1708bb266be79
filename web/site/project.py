"""The checkout that a site is built from: its folders, its Node packages, its cache and hashes."""

import base64
import hashlib
import json
import re
import shutil
import sqlite3
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from web.site import BuildError

CHECKOUT = Path(__file__).resolve().parents[2]
OLDEST_NODE = 20
KEPT_VERSIONS = 8
NOT_FOR_THE_PAGE = ("fan/cli/", "web/site/", "fan/__main__.py", "fan/formats/decoding.py")


class Project:
    def __init__(self, root: Path = CHECKOUT) -> None:
        self.root = root
        self.web = root / "web"
        self.node_modules = self.web / "node_modules"
        self.lock_file = self.web / "package-lock.json"
        self.cache = root / ".cache" / "site"

    def modules(self) -> list[Path]:
        """All of the product's Python."""
        folders = {self.root / "fan", *self.web.iterdir()} - {self.node_modules}
        return sorted([*self.web.glob("*.py"), *(p for f in folders for p in f.rglob("*.py"))])

    def page_modules(self) -> list[Path]:
        return [
            path
            for path in self.modules()
            if not path.relative_to(self.root).as_posix().startswith(NOT_FOR_THE_PAGE)
        ]

    def catalogues(self) -> list[Path]:
        return sorted(self.root.glob("fan/language/*.po"))

    def template(self) -> str:
        """index.html, with its parts in place."""
        return re.sub(
            r"\{\{part:([\w-]+)\}\}",
            lambda found: (self.web / "parts" / f"{found[1]}.html").read_text("utf-8"),
            (self.root / "index.html").read_text("utf-8"),
        )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One build at a time. SQLite's lock works on every system and dies with its process."""
        self.cache.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.cache / "lock", timeout=900)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield

    def install_packages(self) -> None:
        version = _run([_program("node"), "--version"], self.web, "Node.js does not run").strip()
        if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
            raise BuildError(f"The build needs Node.js {OLDEST_NODE} or newer, not {version}.")
        if not self._packages_match_lock():
            print("Installing the runtime and the art with npm...", flush=True)
            command = [_program("npm"), "ci", "--include=dev", "--include=optional"]
            _run(command, self.web, "npm could not download the packages")

    def _packages_match_lock(self) -> bool:
        record = self.node_modules / ".package-lock.json"
        if not record.exists():
            return False
        installed = json.loads(record.read_bytes())["packages"]
        return all(
            installed.get(path, {}).get("version") == package["version"]
            for path, package in json.loads(self.lock_file.read_bytes())["packages"].items()
            if path and not package.get("optional")
        )

    def tool(self, name: str) -> Path:
        return self.web / "tools" / f"{name}.js"

    def run_tool(self, name: str, *arguments: Path) -> None:
        _run([_program("node"), self.tool(name), *arguments], self.web, f"The {name} step failed")

    def cached(self, step: str, inputs: Iterable[Path], make: Callable[[Path], None]) -> Path:
        """The folder that `make` fills, made again only if the inputs or the packages change."""
        recipe = hashlib.sha256()
        for path in [self.lock_file, *inputs]:
            recipe.update(f"{path.parent.name}/{path.name}\0".encode() + path.read_bytes())
        folder = self.cache / f"{step}-{recipe.hexdigest()[:16]}"
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=self.cache) as scratch:
                draft = Path(scratch, step)
                draft.mkdir()
                make(draft)
                draft.rename(folder)
        folder.touch()
        by_age = sorted(self.cache.glob(f"{step}-*"), key=lambda path: path.stat().st_mtime)
        for stale in by_age[:-KEPT_VERSIONS]:
            shutil.rmtree(stale)
        return folder


def digest(content: bytes) -> str:
    """A hash as a policy and a request's integrity check spell it."""
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def write_hashed(folder: Path, name: str, content: bytes) -> str:
    """With its hash in its name, a file is never mixed with another version or fetched twice."""
    stem, _, suffix = name.partition(".")
    hashed = f"{stem}-{hashlib.sha256(content).hexdigest()[:10]}.{suffix}"
    folder.mkdir(exist_ok=True)
    (folder / hashed).write_bytes(content)
    return hashed


def fill_in(script: Path, placeholder: str, value: object) -> str:
    text = json.dumps(value, separators=(",", ":"))
    return script.read_text("utf-8").strip().replace(placeholder, text)


def _program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise BuildError(
        f"The build needs Node.js {OLDEST_NODE} or newer, but there is no {name} on the PATH: "
        "install it from https://nodejs.org."
    )


def _run(command: Sequence[str | Path], folder: Path, failure: str) -> str:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise BuildError(f"{failure}: {_gist(done.stderr)[:300] or f'exit code {done.returncode}'}")
    return done.stdout


def _gist(output: str) -> str:
    """The line of a tool's complaint that says the most."""
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    for telling in (r"^\S+:\d+:\d+: ERROR: ", r"^(npm error )?\w*Error: ", r"^npm error (?!code )"):
        if found := [line for line in lines if re.search(telling, line)]:
            return found[0]
    return lines[-1] if lines else ""
