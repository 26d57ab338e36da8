"""The private Neo4j of one knowledge base."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec
import psutil

from kbuild.errors import DatabaseError
from kbuild.files import locked, write_whole
from kbuild.progress import Progress
from kbuild.runtime.configuration import (
    JAVA_OPTIONS,
    LOOPBACK,
    SHORT_RUN_OPTIONS,
    memory_megabytes,
    server_configuration,
)
from kbuild.runtime.distribution import server_jars
from kbuild.runtime.java import java_command

USER = "neo4j"
DATABASE = "neo4j"
_STORE_FOLDERS = ("data/databases", "data/transactions")
GRAPH_FOLDERS = tuple(f"{folder}/{DATABASE}" for folder in _STORE_FOLDERS)
_SERVER_CLASS = "org.neo4j.server.CommunityEntryPoint"
_ADMIN_CLASS = "org.neo4j.cli.AdminTool"
_START_SECONDS = 600  # recovery after a crash replays the log
_STOP_SECONDS = 120
_PORT_ATTEMPTS = 3
_TRIMMED_LOG_BYTES = 2**20


class Address(msgspec.Struct, frozen=True):
    bolt_port: int = 0
    http_port: int = 0
    pid: int = 0  # set once that process is ready

    @property
    def uri(self) -> str:
        return f"bolt://{LOOPBACK}:{self.bolt_port}"

    @property
    def browser(self) -> str:
        return f"http://{LOOPBACK}:{self.http_port}/browser/"


class PrivateServer:
    """Lives in `home`, outlives the command that starts it, and keeps its ports while they are free."""

    def __init__(self, home: Path, browser_site: Callable[[], Path], progress: Progress) -> None:
        self.home = home
        self.password_file = home / "password"
        self._staging = home / "staging"  # for the importer's input, and emptied at every start
        self._browser_site = browser_site
        self._progress = progress
        self._address_file = home / "address.json"
        self._import_mark = home / "importing"
        self._log = home / "console.log"

    def running(self) -> Address | None:
        address = self._last_address()
        with suppress(psutil.Error):
            # The command line tells ours from the server of a folder that this one was copied or moved from.
            if address.pid and f"--home-dir={self.home}" in psutil.Process(address.pid).cmdline():
                return address
        return None

    def start(self) -> Address:
        if address := self._usable():
            return address
        with self._lock():
            return self._usable() or self._start()

    def has_data(self) -> bool:
        return (self.home / "data" / "databases").exists()

    def download(self) -> None:
        """Get all that a start needs, so that a missing network shows before long work and not after it."""
        self._java(self._browser_site())

    def prepare(self) -> None:
        """Do the part of a first start that can come before the importer."""
        with self._lock():
            if not self.password_file.exists():
                self._stop()  # whatever a killed command left half started
                self._ensure_password()

    def password(self) -> str:
        return self.password_file.read_text().strip()

    def stop(self) -> bool:
        """Whether there was anything to stop."""
        with self._lock():
            return self._stop()

    @contextmanager
    def paused(self) -> Iterator[bool]:
        """Keep it stopped while the block runs. Gives whether its files hold a graph, and no half-done import."""
        with self._lock():
            was_running = self._stop()
            try:
                yield not self._import_mark.exists()
            finally:
                if was_running:
                    self._start()

    def import_into_empty(self, write_files: Callable[[Path], list[str]]) -> None:
        """Replace the database, which must hold nothing worth keeping, by the offline importer's result.

        `write_files` puts the importer's input into a folder, and gives its arguments.
        """
        with self._lock():
            self._stop()
            self._staging.mkdir(exist_ok=True)
            arguments = write_files(self._staging)
            self._import_mark.touch()
            self._drop_database()
            self._administer("import the graph", "database", "import", "full", DATABASE, *arguments)
            self._trim_logs()
            self._import_mark.unlink()
            self._start()

    def _trim_logs(self) -> None:
        """Whatever the settings, the importer sets 256 MB of zeros aside behind its one short transaction."""
        for path in (self.home / GRAPH_FOLDERS[-1]).glob("neostore.transaction.db.*"):
            with path.open("r+b") as log:
                start = log.read(_TRIMMED_LOG_BYTES)
                if len(start.rstrip(b"\0")) < len(start) // 2:
                    log.truncate(len(start))

    def _usable(self) -> Address | None:
        return self.running() if self.password_file.exists() else None

    def _lock(self) -> AbstractContextManager[None]:
        for folder in (self.home, self.home / "conf", self.home / "import"):
            folder.mkdir(mode=0o700, exist_ok=True)
        return locked(self.home / "lock", "Neo4j", self._progress)

    def _last_address(self) -> Address:
        try:
            return msgspec.json.decode(self._address_file.read_bytes(), type=Address)
        except (FileNotFoundError, msgspec.DecodeError):
            return Address()

    def _start(self) -> Address:
        self._stop()  # whatever a killed command left half started
        if self._import_mark.exists():
            self._drop_database()
            self._import_mark.unlink()
        shutil.rmtree(self._staging, ignore_errors=True)
        command = [
            *self._java(self._browser_site()),
            "-XX:+UseG1GC",
            _SERVER_CLASS,
            f"--home-dir={self.home}",
            f"--config-dir={self.home / 'conf'}",
            "--console-mode",
        ]
        with self._progress.task("Starting Neo4j"):
            for _ in range(_PORT_ATTEMPTS):
                last = self._last_address()
                ports = _free_ports(last.bolt_port, last.http_port)
                write_whole(self.home / "conf" / "neo4j.conf", server_configuration(*ports).encode())
                self._ensure_password()
                if pid := self._launch(command):
                    address = Address(ports[0], ports[1], pid)
                    write_whole(self._address_file, msgspec.json.encode(address))
                    return address
                if "Address already in use" not in self._log.read_text(errors="replace"):
                    break
        raise DatabaseError(f"Neo4j did not start ({self._last_complaint()}). Its log is {self._log}.")

    def _launch(self, command: list[str]) -> int | None:
        with self._log.open("wb") as log:
            process = psutil.Popen(
                command,
                cwd=self.home,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,  # out of reach of the terminal's Ctrl-C
                umask=0o077 if os.name == "posix" else -1,
            )
        deadline = time.monotonic() + _START_SECONDS
        while process.poll() is None and time.monotonic() < deadline:
            if b" Started." in self._log.read_bytes():
                return process.pid
            time.sleep(0.05)
        self._stop()
        return None

    def _stop(self) -> bool:
        # Others now wait for the lock, instead of turning to a server that is about to go.
        write_whole(self._address_file, msgspec.json.encode(msgspec.structs.replace(self._last_address(), pid=0)))
        # Found by working folder, since a command can be killed before it has noted what it started.
        processes = []
        for process in psutil.process_iter(["name"]):
            with suppress(psutil.Error, OSError):
                ours = process.info["name"].startswith("java") and self.home.samefile(process.cwd())
                if ours and {_SERVER_CLASS, _ADMIN_CLASS} & set(process.cmdline()):
                    process.terminate()
                    processes.append(process)
        deadline = time.monotonic() + _STOP_SECONDS
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                # Java's main thread turns zombie before the others have let go of the store.
                while process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
                    if time.monotonic() > deadline:
                        process.kill()
                    time.sleep(0.02)
                with suppress(psutil.TimeoutExpired):
                    process.wait(0)  # reaps it, if it is our child
        return bool(processes)

    def _ensure_password(self) -> None:
        if self.password_file.exists():
            return
        # Accounts live in the system database, which is made anew. So a lost password loses no graph.
        self._drop_database("system")
        (self.home / "data" / "dbms" / "auth.ini").unlink(missing_ok=True)
        password = secrets.token_hex(16)
        # Through a file, since every user can read a command line.
        arguments = self.home / "arguments"
        write_whole(arguments, password.encode())
        try:
            self._administer("set its password", "dbms", "set-initial-password", f"@{arguments.name}")
            arguments.replace(self.password_file)
        finally:
            arguments.unlink(missing_ok=True)

    def _drop_database(self, name: str = DATABASE) -> None:
        for folder in _STORE_FOLDERS:
            with suppress(FileNotFoundError):
                shutil.rmtree(self.home / folder / name)

    def _administer(self, purpose: str, *arguments: str) -> None:
        with self._log.open("wb") as log:
            result = subprocess.run(
                [*self._java(), *SHORT_RUN_OPTIONS, _ADMIN_CLASS, *arguments],
                cwd=self.home,
                env={**os.environ, "NEO4J_HOME": str(self.home), "NEO4J_CONF": str(self.home / "conf")},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        if result.returncode:
            raise DatabaseError(f"Neo4j could not {purpose} ({self._last_complaint()}). Its log is {self._log}.")

    def _java(self, *more_classes: Path) -> list[str]:
        classpath = os.pathsep.join(map(str, [*more_classes, server_jars(self._progress) / "*"]))
        return [str(java_command(self._progress)), *JAVA_OPTIONS, f"-Xmx{memory_megabytes()}m", "-cp", classpath]

    def _last_complaint(self) -> str:
        lines = self._log.read_text(errors="replace").splitlines()
        complaints = [line for line in lines if line.startswith("Caused by") or re.search(r"\b(Error|ERROR)\b", line)]
        return (complaints or lines or ["it said nothing"])[-1].removeprefix("Caused by: ").strip()[:200]


def _free_ports(*preferred: int) -> list[int]:
    ports = []
    with ExitStack() as held:
        for port in preferred:
            probe = held.enter_context(socket.socket())
            if os.name == "posix":  # as the server does, so that its own closed connections do not count
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((LOOPBACK, port))
            except OSError:
                probe.bind((LOOPBACK, 0))
            ports.append(probe.getsockname()[1])
    return ports
