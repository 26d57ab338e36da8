import errno
import hashlib
import io
import json
import os
import random
import tarfile
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kbuild.errors import DiskFullError, SetupError
from kbuild.progress import SILENT
from kbuild.runtime import conda
from kbuild.runtime.home import install_once
from kbuild.runtime.java import _installed_java_home
from kbuild.runtime.models import model_folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("KBUILD_HOME", str(tmp_path / "home"))


def test_runs_that_start_together_install_once():
    calls = []

    def install(folder):
        calls.append(folder)
        time.sleep(0.2)
        (folder / "tool").touch()

    with ThreadPoolExecutor(3) as threads:
        found = threads.map(lambda _: (install_once("tool", install, SILENT) / "tool").exists(), range(3))
    assert list(found) == [True] * 3
    assert len(calls) == 1


def test_an_interrupted_install_starts_afresh():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        install_once("tool", interrupted, SILENT)
    folder = install_once("tool", lambda folder: (folder / "whole").touch(), SILENT)
    assert [path.name for path in folder.glob("[!.]*")] == ["whole"]


@pytest.mark.parametrize(
    ("version", "suits"), [("1.8.0_402", False), ("17.0.9", True), ("21", True), ("25.0.1", False)]
)
def test_only_a_java_that_neo4j_supports_is_used(tmp_path, monkeypatch, version, suits):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "java").touch(mode=0o755)
    (tmp_path / "release").write_text(f'JAVA_VERSION="{version}"\n')
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert _installed_java_home() == (tmp_path if suits else None)


@pytest.fixture
def channel(tmp_path, monkeypatch):
    """A conda channel on loopback with one model. It hangs up half way through while `is_cut`."""
    package = io.BytesIO()
    with tarfile.open(fileobj=package, mode="w:bz2") as archive:
        (tmp_path / "config.cfg").write_bytes(random.Random(0).randbytes(50_000))
        archive.add(tmp_path / "config.cfg", "site-packages/tiny/tiny-3.8.0/config.cfg")
    record = {"name": "spacy-model-tiny", "version": "3.8.0", "build": "0", "build_number": 0, "subdir": "noarch"}
    record["sha256"] = hashlib.sha256(package.getvalue()).hexdigest()
    name = "spacy-model-tiny-3.8.0-0.tar.bz2"
    files = {name: package.getvalue(), "repodata.json": json.dumps({"packages": {name: record}}).encode()}

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            body = files.get(self.path.rpartition("/")[2], b"")
            self.send_response(200 if body else 404)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return body

        def do_GET(self):
            body = self.do_HEAD()
            self.wfile.write(body[: len(body) // 2] if server.is_cut and self.path.endswith(name) else body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, ThreadPoolExecutor(1) as thread:
        thread.submit(server.serve_forever, 0.01)
        monkeypatch.setenv("RATTLER_CACHE_DIR", str(tmp_path / "rattler"))
        monkeypatch.setattr(conda, "_CHANNELS", [f"http://127.0.0.1:{server.server_port}/channel"])
        yield server
        server.shutdown()


def test_a_download_that_is_cut_names_the_cure_and_the_next_is_whole(channel, tmp_path):
    channel.is_cut = True
    with pytest.raises(SetupError, match="connect and try again"):
        model_folder("tiny")
    channel.is_cut = False
    assert (model_folder("tiny") / "config.cfg").read_bytes() == (tmp_path / "config.cfg").read_bytes()


def test_a_download_that_fills_the_disk_does_not_blame_the_network():
    def install(folder):
        raise SetupError(f"Cannot get it ({os.strerror(errno.ENOSPC)}). Connect and try again.")

    with pytest.raises(DiskFullError, match="Free some space"):
        install_once("tool", install, SILENT)
