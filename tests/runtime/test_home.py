import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from kbuild.progress import SILENT
from kbuild.runtime.home import install_once
from kbuild.runtime.java import _installed_java_home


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
