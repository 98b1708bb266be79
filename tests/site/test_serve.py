import gzip
import socket
from contextlib import closing
from http.client import HTTPConnection

import pytest

from fan.cli import serve
from fan.cli.console import CommandError
from tests.hosting import hosted


@pytest.fixture
def host(tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    site = tmp_path / "site"
    site.mkdir()
    for name in ("index.html", "a.wasm", "a.zip"):
        (site / name).write_text(name * 100)
    with hosted(site) as host:
        yield host


def get(host, path, headers=None):
    with closing(HTTPConnection(*host.server_address)) as connection:
        connection.request("GET", host.prefix + path, headers=headers or {})
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def test_it_listens_on_loopback_only(host):
    assert host.server_address[0] == "127.0.0.1"


def test_it_starts_without_looking_up_this_machines_name(tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "getfqdn", pytest.fail)
    with serve.SiteServer(tmp_path) as server:
        assert server.url == f"http://127.0.0.1:{server.socket.getsockname()[1]}/"


def test_a_link_to_a_deal_gets_the_page(host):
    assert get(host, "?game=fan&deal=2")[2] == b"index.html" * 100


def test_it_compresses_webassembly_but_not_a_zip(host):
    _, headers, body = get(host, "a.wasm", {"Accept-Encoding": "gzip, br"})
    assert headers["Content-Type"] == "application/wasm"
    assert gzip.decompress(body) == b"a.wasm" * 100
    assert get(host, "a.zip", {"Accept-Encoding": "gzip, br"})[2] == b"a.zip" * 100


def test_a_file_is_sent_again_only_when_it_has_changed(host):
    known = {"If-None-Match": get(host, "a.zip")[1]["ETag"]}
    assert get(host, "a.zip", known)[::2] == (304, b"")
    (host.site / "a.zip").write_text("new")
    assert get(host, "a.zip", known)[::2] == (200, b"new")


@pytest.mark.parametrize("path", ["../secret.txt", "%2e%2e%2fsecret.txt", "%00", "x" * 5000, "."])
def test_nothing_but_the_sites_files_is_served(host, path):
    assert get(host, path)[0] == 404


def test_a_port_that_cannot_be_had_gets_one_line(host):
    with pytest.raises(CommandError, match=f"Cannot serve on port {host.server_port}"):
        serve.serve(host.site, host.server_port, open_browser=False)
    with pytest.raises(CommandError, match="no port 70000"):
        serve.serve(host.site, 70_000, open_browser=False)


def test_another_port_stands_in_for_the_usual_one_with_a_warning(host, monkeypatch, capsys):
    monkeypatch.setattr(serve, "USUAL_PORT", host.server_port)
    monkeypatch.setattr(serve.SiteServer, "serve_forever", lambda _: None)
    serve.serve(host.site, None, open_browser=False)
    said = capsys.readouterr()
    assert "Playing at http://127.0.0.1:" in said.out
    assert f":{host.server_port}/" not in said.out
    assert "saved there" in said.err
