import socket
from contextlib import closing
from http.client import HTTPConnection
from threading import Thread

import pytest

from fan.cli import serve
from fan.cli.console import CommandError


@pytest.fixture
def site(tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    (tmp_path / "site" / "box-fan").mkdir(parents=True)
    for name in ("index.html", "box-fan/index.html", "a.wasm", "a.js", "a.zip.gz"):
        (tmp_path / "site" / name).write_text(name)
    return tmp_path / "site"


@pytest.fixture
def port(site):
    with serve.SiteServer(site) as server:
        assert server.server_address[0] == "127.0.0.1"
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server.server_address[1]
        server.shutdown()


def get(port, path):
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def test_it_starts_without_looking_up_this_machines_name(site, monkeypatch):
    monkeypatch.setattr(socket, "getfqdn", pytest.fail)
    with serve.SiteServer(site) as server:
        assert server.url == f"http://127.0.0.1:{server.socket.getsockname()[1]}/"


def test_a_link_to_a_deal_gets_its_page(port):
    assert get(port, "/?game=fan&deal=2")[2] == b"index.html"
    assert get(port, "/box-fan/?deal=2")[2] == b"box-fan/index.html"
    assert get(port, "/box-fan?deal=2")[1]["Location"] == "/box-fan/?deal=2"


def test_files_have_the_types_that_browsers_insist_on_and_are_never_stale(port):
    types = {"wasm": "application/wasm", "js": "text/javascript", "zip.gz": "application/gzip"}
    for suffix, kind in types.items():
        headers = get(port, f"/a.{suffix}")[1]
        assert (headers["Content-Type"], headers["Cache-Control"]) == (kind, "no-cache")


@pytest.mark.parametrize("path", ["/../secret.txt", "/%2e%2e%2fsecret.txt", "/" + "x" * 5000])
def test_nothing_but_the_sites_files_is_served(port, path):
    assert get(port, path)[0] == 404


def test_a_port_that_cannot_be_had_gets_one_line(site, port):
    with pytest.raises(CommandError, match=f"Cannot serve on port {port}"):
        serve.serve(site, port, open_browser=False)


def test_another_port_stands_in_for_the_usual_one_with_a_warning(site, port, monkeypatch, capsys):
    monkeypatch.setattr(serve, "USUAL_PORT", port)
    monkeypatch.setattr(serve.SiteServer, "serve_forever", lambda _: None)
    serve.serve(site, None, open_browser=False)
    said = capsys.readouterr()
    assert "Playing at http://127.0.0.1:" in said.out
    assert f":{port}/" not in said.out
    assert "saved there" in said.err
