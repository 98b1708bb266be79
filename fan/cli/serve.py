"""Serves a built site on loopback, with the compression and validators that GitHub Pages uses."""

import errno
import gzip
import hashlib
import sys
import webbrowser
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from threading import Thread
from typing import Any
from urllib.parse import unquote, urlsplit

from fan.cli.console import CommandError

# A browser keeps saved games for each address, so the port should be the same every time.
USUAL_PORT = 8152

COMPRESSED_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
TYPES = COMPRESSED_TYPES | {
    ".gz": "application/gzip",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}


@lru_cache(maxsize=256)
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 6)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "SiteServer"

    def do_GET(self) -> None:
        file = self.server.find(self.path)
        if file is None:
            self.reply(HTTPStatus.NOT_FOUND, {"Content-Type": "text/plain"}, b"Not found\n")
            return
        body = file.read_bytes()
        headers = {
            "Content-Type": TYPES.get(file.suffix, "application/octet-stream"),
            "Cache-Control": self.server.cache_control,
            "ETag": f'W/"{hashlib.sha256(body).hexdigest()[:16]}"',
            "Vary": "Accept-Encoding",
        }
        if self.headers["If-None-Match"] == headers["ETag"]:
            self.reply(HTTPStatus.NOT_MODIFIED, headers, b"")
        elif file.suffix in COMPRESSED_TYPES and "gzip" in self.headers.get("Accept-Encoding", ""):
            self.reply(HTTPStatus.OK, headers | {"Content-Encoding": "gzip"}, _gzipped(body))
        else:
            self.reply(HTTPStatus.OK, headers, body)

    def do_HEAD(self) -> None:
        self.do_GET()

    def reply(self, status: HTTPStatus, headers: dict[str, str], body: bytes) -> None:
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        if status != HTTPStatus.NOT_MODIFIED:
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.send_body(body)

    def send_body(self, body: bytes) -> None:
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class SiteServer(ThreadingHTTPServer):
    cache_control = "no-cache"
    request_queue_size = 64
    # On Windows this option would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(
        self, site: Path, port: int = 0, prefix: str = "/", handler: type[Handler] = Handler
    ) -> None:
        super().__init__(("127.0.0.1", port), handler)
        self.site = site
        self.prefix = prefix
        self.url = f"http://127.0.0.1:{self.server_port}{prefix}"

    def server_bind(self) -> None:
        # HTTPServer's own looks this machine's name up, which can stall for 30 s on macOS.
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]

    def find(self, target: str) -> Path | None:
        """The site's file that a request names, if there is one."""
        with suppress(OSError, ValueError):
            path = unquote(urlsplit(target).path)
            if path.startswith(self.prefix):
                root = self.site.resolve()
                file = (root / (path.removeprefix(self.prefix) or "index.html")).resolve()
                if file.is_relative_to(root) and file.is_file():
                    return file
        return None

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a closed tab is no fault
            super().handle_error(request, client_address)


def serve(site: Path, port: int | None, open_browser: bool) -> None:
    """Serve until Ctrl-C."""
    with _listen(site, port) as server, suppress(KeyboardInterrupt):
        print(f"Playing at {server.url} (Ctrl-C stops the server)", flush=True)
        if open_browser:
            # A browser in the terminal would hold this thread, and wait on it for the page.
            Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()


def _listen(site: Path, port: int | None) -> SiteServer:
    try:
        return SiteServer(site, USUAL_PORT if port is None else port)
    except OverflowError:
        raise CommandError(f"There is no port {port}: choose one up to 65535.") from None
    except OSError as error:
        if port is not None or error.errno != errno.EADDRINUSE:
            raise CommandError(
                f"Cannot serve on port {port or USUAL_PORT}: {error.strerror}."
            ) from None
    print(f"Port {USUAL_PORT} is taken. Games saved there will not show here.", file=sys.stderr)
    return SiteServer(site)
