"""What every benchmark uses. A benchmark is a module here with `run(data, scratch) -> Iterator[Comparison]`."""

import json
import os
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import psutil

from kbuild.progress import SILENT
from kbuild.runtime.home import install_once

PEERS = Path(__file__).with_name("peers")
SPACY = f"spacy=={version('spacy')}"  # for a peer that parses: the same release as ours
_SAMPLE_SECONDS = 0.1


class Measurement(NamedTuple):
    seconds: float
    megabytes: float  # the peak over the process and its children, apart from Java
    cpu_seconds: float = 0  # of the process and all that it starts, Java too; 0 if not measured


class Comparison(NamedTuple):
    job: str
    ours: Measurement
    rival: str
    theirs: Measurement
    target: float  # the least ratio of their seconds to ours that we aim at


def peer_python(name: str, *requirements: str) -> Path:
    """The interpreter of an environment of the peer's own, made on first use."""

    def python_in(folder: Path) -> Path:
        return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

    def install(folder: Path) -> None:
        venv.create(folder, with_pip=True)
        subprocess.run([python_in(folder), "-m", "pip", "install", "--quiet", *requirements], check=True)

    return python_in(install_once(f"peer-{name}", install, SILENT))


def measure(command: Sequence[str | Path], environment: Mapping[str, str] | None = None) -> Measurement:
    """Run `command` and time it by the clock.

    To leave its preparation out, it may time itself and print `{"seconds": ...}` as its last line.
    """
    peak, family = 0, set()
    with tempfile.TemporaryFile("w+") as output:
        started, before = time.perf_counter(), os.times()
        process = subprocess.Popen(command, stdout=output, env={**os.environ, **(environment or {})})
        while True:
            try:
                process.wait(_SAMPLE_SECONDS)
                break
            except subprocess.TimeoutExpired:
                members = _family(process.pid)
                family.update(members)
                peak = max(peak, _resident_bytes(members))
        seconds, after = time.perf_counter() - started, os.times()
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        last_line = output.read().rstrip().rpartition("\n")[2]
    if last_line.startswith('{"seconds"'):
        told = json.loads(last_line)
        return Measurement(told["seconds"], peak / 2**20, told.get("cpu_seconds", 0))
    cpu_seconds = after.children_user + after.children_system - before.children_user - before.children_system
    for member in family:
        with suppress(psutil.Error):  # the server outlives the command
            cpu_seconds += sum(member.cpu_times()[:2])
    return Measurement(seconds, peak / 2**20, cpu_seconds)


def measure_kbuild(folder: Path, *arguments: str | Path) -> Measurement:
    """A whole command, as a user would wait for it."""
    return measure([sys.executable, "-m", "kbuild", "--kb", folder, *arguments])


def _family(pid: int) -> list[psutil.Process]:
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    return []


def _resident_bytes(processes: Iterable[psutil.Process]) -> int:
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += 0 if process.name().startswith("java") else process.memory_info().rss
    return total
