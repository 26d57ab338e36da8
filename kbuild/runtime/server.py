"""The private Neo4j of one knowledge base."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from kbuild.errors import DiskFullError
from kbuild.files import locked, needing_room, write_whole
from kbuild.progress import Progress
from kbuild.runtime.address import Address, free_ports, read_address, write_address
from kbuild.runtime.configuration import server_configuration
from kbuild.runtime.databases import ACCOUNTS, DATABASE, Databases
from kbuild.runtime.programs import PortTakenError, Programs

USER = "neo4j"


class PrivateServer:
    """Lives in `home`, outlives the command that starts it, and keeps its ports while they are free."""

    def __init__(self, home: Path, browser_site: Callable[[], Path], progress: Progress) -> None:
        self.home = home
        self.password_file = home / "password"
        self._browser_site = browser_site
        self._progress = progress
        self._programs = Programs(home, progress)
        self._databases = Databases(home)

    def running(self) -> Address | None:
        address = read_address(self.home)
        return address if self._programs.is_serving(address) else None

    def settled(self) -> Address | None:
        """As `running`, once any start, stop or pause by another command is over."""
        with self._lock():
            return self._usable()

    def start(self) -> Address:
        if address := self._usable():
            return address
        with self._lock():
            return self._usable() or self._start()

    def stop(self) -> bool:
        """Whether there was anything to stop."""
        with self._lock():
            return self._stop()

    def has_data(self) -> bool:
        return self._databases.is_whole(DATABASE)

    def password(self) -> str:
        return self.password_file.read_text(errors="replace").strip()

    def download(self) -> None:
        """Get all that a start needs, so that a missing network shows before long work and not after it."""
        self._programs.java(self._browser_site())

    def prepare(self) -> None:
        """Do the part of a first start that can come before the importer."""
        with self._lock():
            if not self.password_file.exists():
                self._stop()  # whatever a killed command left half started
                self._set_password()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Keep it stopped while the block runs. Readers wait meanwhile."""
        with self._lock():
            was_running = self._stop()
            try:
                yield
            finally:
                if was_running:
                    self._start()

    def import_into_empty(self, write_files: Callable[[Path], list[str]]) -> None:
        """Replace the database, which must hold nothing worth keeping, by the offline importer's result.

        `write_files` puts the importer's input into a folder, and gives its arguments.
        """
        with self._lock():
            self._stop()
            self._programs.scratch.mkdir(exist_ok=True)
            arguments = write_files(self._programs.scratch)
            with self._databases.making(DATABASE):
                self._programs.administer("import the graph", "database", "import", "full", DATABASE, *arguments)
                self._databases.trim_logs()
            self._start()

    def _usable(self) -> Address | None:
        return self.running() if self.password_file.exists() else None

    @contextmanager
    def _lock(self) -> Iterator[None]:
        with needing_room(self.home):
            for folder in (self.home, self.home / "conf", self.home / "import"):
                folder.mkdir(mode=0o700, exist_ok=True)
            with locked(self.home / "lock", "Neo4j", self._progress):
                yield

    def _start(self) -> Address:
        self.download()
        self._stop()  # whatever a killed command left half started
        with self._progress.task("Starting Neo4j"):
            if not self.password_file.exists():
                self._set_password()
            try:
                return self._serve()
            except PortTakenError:
                return self._serve()

    def _serve(self) -> Address:
        last = read_address(self.home)
        bolt, http = free_ports(last.bolt_port, last.http_port)
        write_whole(self.home / "conf" / "neo4j.conf", server_configuration(bolt, http).encode())
        with self._databases.making(*(name for name in (ACCOUNTS, DATABASE) if not self._databases.is_whole(name))):
            address = Address(bolt, http, self._programs.serve(self._browser_site()), self.home.stat().st_ino)
        write_address(self.home, address)
        if last.bolt_port not in (0, bolt):
            self._progress.notice(f"Port {last.bolt_port} is taken, so Neo4j is now at {address.uri}.")
        return address

    def _stop(self) -> bool:
        last = read_address(self.home)
        # Others now wait for the lock, instead of turning to a server that is about to go.
        with suppress(DiskFullError):
            write_address(self.home, replace(last, pid=0))
        return self._programs.end(last)

    def _set_password(self) -> None:
        # The accounts are made anew, so a lost password loses no graph.
        self._databases.drop(ACCOUNTS)
        (self.home / "data" / "dbms" / "auth.ini").unlink(missing_ok=True)
        # Through a file, since every user can read a command line.
        arguments = self.home / "arguments"
        write_whole(arguments, secrets.token_hex(16).encode())
        try:
            self._programs.administer("set its password", "dbms", "set-initial-password", f"@{arguments.name}")
            arguments.replace(self.password_file)
        finally:
            arguments.unlink(missing_ok=True)
