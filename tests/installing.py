"""Checks an installed copy of the package from outside the checkout."""

import re
import subprocess
from urllib.request import ProxyHandler, build_opener

from web.site.project import digest


def check_fan_play(command, folder, environment):
    """Runs `fan play` and fetches the page, and every file that its offline copy lists."""
    arguments = [*command, "play", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        arguments, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]

            def get(name):
                with build_opener(ProxyHandler({})).open(url + name, timeout=60) as response:
                    return response.read()

            assert b"data-card" in get("")
            listed = re.findall(
                r'"url":"(.*?)".*?"integrity":"(.*?)"', get("service-worker.js").decode()
            )
            assert any(name.endswith(".wasm") for name, _ in listed)
            for name, integrity in listed:
                assert digest(get(name)) == integrity
        finally:
            server.terminate()
