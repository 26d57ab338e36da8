"""Neo4j's two programs, the server and its admin tool: running them in a folder, and ending them."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil

from kbuild.errors import DatabaseError, DiskFullError
from kbuild.files import is_disk_full, write_whole
from kbuild.progress import Progress
from kbuild.runtime.address import Address
from kbuild.runtime.configuration import JAVA_OPTIONS, LOOPBACK, SHORT_RUN_OPTIONS, memory_megabytes
from kbuild.runtime.distribution import server_jars
from kbuild.runtime.java import java_command

RUN_AGAIN = "Run the command again; a load resumes where it was."
_SERVER_CLASS = "org.neo4j.server.CommunityEntryPoint"
_ADMIN_CLASS = "org.neo4j.cli.AdminTool"
_HOME_OPTION = "--home-dir="
_HOSTS_FILE = "conf/hosts"  # Java looks up the machine's name, which would be a DNS query and fail offline
_START_SECONDS = 600  # recovery after a crash replays the log
_STOP_SECONDS = 120


class PortTakenError(DatabaseError):
    """Another program took a port after it was found free."""


class Programs:
    def __init__(self, home: Path, progress: Progress) -> None:
        self.scratch = home / "staging"  # Java's temporary files and the importer's input, emptied at every start
        self._home = home
        self._progress = progress
        self._log = home / "console.log"

    def java(self, *more_classes: Path) -> list[str]:
        """How the command of either program begins. What it names is downloaded if need be."""
        classpath = os.pathsep.join(map(str, [*more_classes, server_jars(self._progress) / "*"]))
        places = f"-Djdk.net.hosts.file={_HOSTS_FILE}", f"-Djava.io.tmpdir={self.scratch}"
        return [
            str(java_command(self._progress)),
            *JAVA_OPTIONS,
            *places,
            f"-Xmx{memory_megabytes()}m",
            "-cp",
            classpath,
        ]

    def serve(self, browser_site: Path) -> int:
        """Start the server, and give its process id once it is ready."""
        shutil.rmtree(self.scratch, ignore_errors=True)
        places = f"{_HOME_OPTION}{self._home}", f"--config-dir={self._home / 'conf'}"
        command = [*self.java(browser_site), "-XX:+UseG1GC", _SERVER_CLASS, *places, "--console-mode"]
        process = self._spawn(command, detached=True)
        deadline = time.monotonic() + _START_SECONDS
        while process.poll() is None and time.monotonic() < deadline:
            if b" Started." in self._log.read_bytes():
                return process.pid
            if is_disk_full(self._home):  # then its log cannot tell
                self.end(Address())
                raise DiskFullError(self._home)
            time.sleep(0.05)
        self.end(Address())
        raise self._failure("start", process.returncode)

    def administer(self, purpose: str, *arguments: str) -> None:
        process = self._spawn([*self.java(), *SHORT_RUN_OPTIONS, _ADMIN_CLASS, *arguments], detached=False)
        if exit_code := process.wait():
            raise self._failure(purpose, exit_code)

    def is_serving(self, address: Address) -> bool:
        """False also for the server of a folder that this one was copied or moved from, or has replaced."""
        with suppress(psutil.Error, OSError):
            is_same_folder = address.inode == self._home.stat().st_ino
            return bool(address.pid) and is_same_folder and self._names_home(psutil.Process(address.pid))
        return False

    def end(self, last: Address) -> bool:
        """Whether either was running. They are searched for, since a command can be killed before it notes them."""
        ended = []
        for process in psutil.process_iter(["name"]):
            with suppress(psutil.Error, OSError):
                if process.info["name"].startswith("java") and self._is_ours(process, last.pid):
                    # A server whose folder has moved or gone would write its last words to the old path.
                    (process.terminate if process.pid == last.pid and self.is_serving(last) else process.kill)()
                    ended.append(process)
        deadline = time.monotonic() + _STOP_SECONDS
        for process in ended:
            _await_end(process, deadline)
        return bool(ended)

    def _is_ours(self, process: psutil.Process, last_server: int) -> bool:
        if not {_SERVER_CLASS, _ADMIN_CLASS} & set(process.cmdline()):
            return False
        # A move to another disk leaves the server working in a deleted folder.
        is_left_behind = process.pid == last_server and not Path(process.cwd()).exists()
        return self._works_in_home(process) or self._names_home(process) or is_left_behind

    def _names_home(self, process: psutil.Process) -> bool:
        return f"{_HOME_OPTION}{self._home}" in process.cmdline()

    def _works_in_home(self, process: psutil.Process) -> bool:
        with suppress(OSError):
            return self._home.samefile(process.cwd())
        return False

    def _spawn(self, command: list[str], *, detached: bool) -> psutil.Popen:
        """What is `detached` is out of reach of the terminal's Ctrl-C."""
        self.scratch.mkdir(exist_ok=True)
        write_whole(self._home / _HOSTS_FILE, f"{LOOPBACK} localhost {socket.gethostname()}\n".encode())
        with self._log.open("wb") as log:
            return psutil.Popen(
                command,
                cwd=self._home,
                env={**os.environ, "NEO4J_HOME": str(self._home), "NEO4J_CONF": str(self._home / "conf")},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=detached,
                umask=0o077 if os.name == "posix" else -1,
            )

    def _failure(self, purpose: str, exit_code: int | None) -> DatabaseError:
        if exit_code and exit_code < 0:
            return DatabaseError(f"Neo4j was killed before it could {purpose}. {RUN_AGAIN}")
        lines = self._log.read_text(errors="replace").splitlines()
        if any("Address already in use" in line for line in lines):
            return PortTakenError(f"Other programs keep taking the ports of Neo4j. {RUN_AGAIN}")
        complaints = [line for line in lines if line.startswith("Caused by") or re.search(r"\b(Error|ERROR)\b", line)]
        cause = (complaints or lines or ["it said nothing"])[-1].removeprefix("Caused by: ").strip()[:200]
        return DatabaseError(f"Neo4j could not {purpose} ({cause}). Its log is {self._log}. {start_afresh(self._home)}")


def start_afresh(home: Path) -> str:
    """The cure for damage to Neo4j's own files."""
    return f"If it happens again, delete {home} and run `kbuild load`; only nodes that you added yourself are lost."


def _await_end(process: psutil.Process, deadline: float) -> None:
    with suppress(psutil.NoSuchProcess):
        # Java's main thread turns zombie before the others have let go of the store.
        while process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
            if time.monotonic() > deadline:
                process.kill()
            time.sleep(0.02)
        with suppress(psutil.TimeoutExpired):
            process.wait(0)  # reaps it, if it is our child
