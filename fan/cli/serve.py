"""Serves a built site on loopback."""

import errno
import sys
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import Any

from fan.cli.console import CommandError

# A browser keeps saved games for each address, so the port should be the same every time.
USUAL_PORT = 8152


class Handler(SimpleHTTPRequestHandler):
    # Windows' registry may call a script plain text, which a browser then refuses to run.
    extensions_map = SimpleHTTPRequestHandler.extensions_map | {".js": "text/javascript"}

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # so that a new build shows
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


# Not an HTTPServer: that looks this machine's name up, which can stall for 30 s on macOS.
class SiteServer(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    # On Windows this option would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, site: Path, port: int = 0, handler: type[Handler] = Handler) -> None:
        super().__init__(("127.0.0.1", port), partial(handler, directory=site))
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        # Neither a closed tab nor a path that no file can have is a fault of ours.
        if not isinstance(sys.exception(), ConnectionError | ValueError):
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
    except OSError as error:
        if port is not None or error.errno != errno.EADDRINUSE:
            raise CommandError(
                f"Cannot serve on port {port or USUAL_PORT}: {error.strerror}."
            ) from None
    print(f"Port {USUAL_PORT} is taken. Games saved there will not show here.", file=sys.stderr)
    return SiteServer(site)
