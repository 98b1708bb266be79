"""Getting a Chromium on a machine that has none, with a download that fails and a mock apt-get."""

import os
import shutil
import sys

import pytest

from tests.hosting import hosted
from web.site import BuildError, checks

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the mocks are shell scripts")


def test_only_root_gets_debians_package_and_failure_is_loud(tmp_path, monkeypatch):
    def script(name, text):
        (tmp_path / name).write_text(f"#!/bin/sh\n{text}\n")
        (tmp_path / name).chmod(0o755)

    for name in ("env", "cp"):
        script(name, f'exec {shutil.which(name)} "$@"')
    for name in ("sudo", "apt-get"):
        script(name, f"echo {name} >> {tmp_path}/calls; exit 100")
    monkeypatch.setattr(checks, "PYTHON", sys.executable)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path / "browsers"))
    with hosted(tmp_path / "nothing") as downloads:
        monkeypatch.setenv("PLAYWRIGHT_DOWNLOAD_HOST", downloads.url)
        monkeypatch.setattr(os, "geteuid", lambda: 1000)
        with pytest.raises(BuildError, match=r"could not be installed.*sudo apt-get install"):
            checks.provide_chromium()
        assert downloads.sent
        assert not (tmp_path / "calls").exists()

        monkeypatch.setattr(os, "geteuid", lambda: 0)
        script("apt-get", f'case "$*" in install*shell) cp "$0" {tmp_path}/{checks.SHELL}; esac')
        checks.provide_chromium()
    assert checks.find_chromium() == str(tmp_path / checks.SHELL)
