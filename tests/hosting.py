"""A stand-in for GitHub Pages that counts what it sends and can be told to misbehave."""

import gzip
import hashlib
import socket
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from functools import lru_cache
from http import HTTPStatus
from itertools import takewhile
from pathlib import Path
from threading import Event, Thread
from urllib.parse import urlsplit

from fan.cli.serve import Handler, SiteServer
from web.site.checks import find_chromium

PREFIX = "/some/path/"
COMPRESSED = (".css", ".html", ".js", ".json", ".svg", ".wasm", ".webmanifest", ".xml")


@lru_cache(maxsize=256)
def gzipped(content):
    return gzip.compress(content, 6)


class PagesHandler(Handler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def setup(self):
        super().setup()
        self.server.connections.append(self.connection)

    def do_GET(self):
        path = urlsplit(self.path).path
        name = path.removeprefix(PREFIX)
        faults = self.server.faults.copy()
        fault = next((faults[pattern] for pattern in faults if fnmatch(name, pattern)), None)
        status, headers, body = self.answer(path, fault)
        self.server.sent.append((name, len(body)))

        self.send_response(status)
        for header in (headers | {"Content-Length": len(body)}).items():
            self.send_header(*header)
        super(Handler, self).end_headers()
        half = len(body) // 2
        self.wfile.write(body[:half])
        if fault == "cut":
            self.close_connection = True
            return
        if isinstance(fault, Event):
            fault.wait(120)
        self.wfile.write(body[half:])

    def answer(self, path, fault):
        self.directory = self.server.site
        file = Path(self.translate_path(path.removeprefix(PREFIX)))
        if file.is_dir():
            file /= "index.html"
        if fault == "missing" or not (path.startswith(PREFIX) and file.is_file()):
            return HTTPStatus.NOT_FOUND, {}, b""
        headers = {"Content-Type": self.guess_type(file), "Cache-Control": "no-store"}
        if fault == "garbled":
            return HTTPStatus.OK, headers, b"Please sign in to use this network"
        body = file.read_bytes()
        tag = f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'
        headers |= {"Cache-Control": self.server.cache_control, "ETag": tag}
        if self.headers["If-None-Match"] == tag:
            return HTTPStatus.NOT_MODIFIED, headers, b""
        if file.suffix in COMPRESSED and "gzip" in self.headers.get("Accept-Encoding", ""):
            return HTTPStatus.OK, headers | {"Content-Encoding": "gzip"}, gzipped(body)
        return HTTPStatus.OK, headers, body


class Host(SiteServer):
    """`faults` maps a file's pattern to "missing", "garbled", "cut", or an Event to wait for
    half-way. `sent` lists each answer's file and the bytes of its body."""

    cache_control = "max-age=600"

    def __init__(self, site):
        super().__init__(site, handler=PagesHandler)
        self.site = site
        self.url += PREFIX[1:]
        self.faults = {}
        self.sent = []
        self.connections = []

    def bytes_sent(self):
        return sum(size for _, size in self.sent)

    def bytes_before_runtime(self):
        first = takewhile(lambda entry: not entry[0].endswith((".wasm", ".gz")), self.sent)
        return sum(size for name, size in first if not name.startswith("runtime/py"))

    def stop(self):
        self.shutdown()
        self.server_close()
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


@contextmanager
def hosted(site):
    host = Host(site)
    Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
    try:
        yield host
    finally:
        host.stop()


def chromium_options(*, whole=False):
    """For Playwright's launch: a Chromium on the PATH, or else its own.

    A benchmark asks for the `whole` browser, which is what players have.
    """
    return {"executable_path": find_chromium(whole=whole)}


def run_python(page, code):
    """Has PyScript run this in the page's own interpreter. It does not wait for the end."""
    page.evaluate(
        """code => document.body.append(Object.assign(
            document.createElement("script"), { type: "py", textContent: code }))""",
        code,
    )
