"""A stand-in for GitHub Pages that counts what it sends and can be told to misbehave."""

import socket
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from http import HTTPStatus
from itertools import takewhile
from threading import Event, Thread
from urllib.parse import urlsplit

from fan.cli.serve import Handler, SiteServer
from web.site.checks import find_chromium


class CountingHandler(Handler):
    def setup(self):
        super().setup()
        self.server.connections.append(self.connection)

    def reply(self, status, headers, body):
        self.name = urlsplit(self.path).path.removeprefix(self.server.prefix)
        faults = self.server.faults.copy()
        self.fault = next((faults[p] for p in faults if fnmatch(self.name, p)), None)
        if self.fault == "missing":
            status, headers, body = HTTPStatus.NOT_FOUND, {}, b""
        elif self.fault == "garbled":
            headers = {"Content-Type": headers["Content-Type"], "Cache-Control": "no-store"}
            status, body = HTTPStatus.OK, b"Please sign in to use this network"
        self.server.sent.append((self.name, len(body)))
        super().reply(status, headers, body)

    def send_body(self, body):
        half = len(body) // 2
        self.wfile.write(body[:half])
        if self.fault == "cut":
            self.close_connection = True
            return
        if isinstance(self.fault, Event):
            self.fault.wait(120)
        self.wfile.write(body[half:])


class Host(SiteServer):
    """`faults` maps a file's pattern to "missing", "garbled", "cut", or an Event to wait for
    half-way. `sent` lists each answer's file and the bytes of its body."""

    cache_control = "max-age=600"

    def __init__(self, site):
        super().__init__(site, prefix="/some/path/", handler=CountingHandler)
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
