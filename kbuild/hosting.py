"""Which Neo4j holds a knowledge base: its private one, started on demand, or the user's own."""

import os
import re
import threading
from pathlib import Path

from kbuild.errors import DatabaseError, DiskFullError, KbuildError
from kbuild.files import is_disk_full
from kbuild.progress import Progress
from kbuild.runtime.address import Address
from kbuild.runtime.databases import DATABASE
from kbuild.runtime.programs import RUN_AGAIN, start_afresh
from kbuild.runtime.server import USER, PrivateServer
from kbuild.settings import Connection, Settings
from kbuild.store.database import Database, Trouble
from kbuild.store.marker import Marker, Writer, read_marker

PASSWORD_VARIABLE = "NEO4J_PASSWORD"
SERVER_FOLDER = "neo4j"
_OLDEST_SERVER = (5, 26)


class _OwnDatabase(Database):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection.database)
        self._user = connection.user
        # Long enough for a cluster to elect a leader.
        self._connect(connection.uri, connection.user, os.environ.get(PASSWORD_VARIABLE), retry_seconds=10)

    def _error(self, trouble: Trouble, cause: str) -> KbuildError:
        cures = {
            Trouble.SIGN_IN: f"Check that {PASSWORD_VARIABLE} holds the password of {self._user}.",
            Trouble.SILENCE: "Check the address, and that the server is up.",
        }
        cure = cures.get(trouble, f"Check the database's name, the rights of {self._user}, and the server's log.")
        return DatabaseError(f"{cause}. {cure}")


class _PrivateDatabase(Database):
    """Follows its server through restarts."""

    def __init__(self, server: PrivateServer) -> None:
        super().__init__(DATABASE)
        self._server = server
        self._pid = 0
        self._following = threading.Lock()

    def follow(self, address: Address) -> None:
        with self._following:
            if address.pid != self._pid:
                self._connect(address.uri, USER, self._server.password(), retry_seconds=1)
                self._pid = address.pid

    def _await_restart(self) -> None:
        if address := self._server.settled():
            self.follow(address)

    def _error(self, trouble: Trouble, cause: str) -> KbuildError:
        home = self._server.home
        if trouble is Trouble.SIGN_IN:
            return DatabaseError(f"{cause}. Delete {self._server.password_file}, and kbuild sets a new one.")
        is_full = is_disk_full(home, cause)
        if trouble is Trouble.BREAKDOWN:
            self._server.stop()  # it recovers only while it starts
        if is_full:
            return DiskFullError(home.parent)
        cures = {Trouble.SILENCE: RUN_AGAIN, Trouble.BREAKDOWN: f"{RUN_AGAIN} {start_afresh(home)}"}
        cure = cures.get(
            trouble, f"Unless a query of your own caused that, run the command again. {start_afresh(home)}"
        )
        return DatabaseError(f"{cause}. {cure}")


class Hosting:
    def __init__(self, folder: Path, settings: Settings, progress: Progress) -> None:
        self.owner = settings.id
        self.connection = settings.connection
        self.server = PrivateServer(folder / SERVER_FOLDER, self.browser_site, progress)
        self._progress = progress
        self._database: Database | None = None
        self._is_format_known = False

    @property
    def is_private(self) -> bool:
        return self.connection is None

    @property
    def is_untouched(self) -> bool:
        """Whether it is a private server that has no database yet."""
        return self.is_private and not self.server.has_data()

    def writer(self) -> Writer:
        return Writer(self.database(), self.owner)

    def database(self) -> Database:
        """A graph of a newer format is refused when it is first met."""
        database = self._connected()
        if not self._is_format_known:
            read_marker(database)
            self._is_format_known = True
        return database

    def marker(self) -> Marker | None:
        """None before the first load."""
        marker = read_marker(self._connected())
        self._is_format_known = True
        if marker and marker.owner != self.owner and self.connection:
            raise DatabaseError(
                f"The database at {self.connection.uri} holds another knowledge base. Use another database, or set "
                f'id = "{marker.owner}" in kbuild.toml to replace that graph at the next load.'
            )
        return marker

    def check_version(self) -> None:
        [[version]] = self._connected().read(
            "CALL dbms.components() YIELD name, versions WHERE name = 'Neo4j Kernel' RETURN versions[0]"
        )
        if tuple(map(int, re.findall(r"\d+", version)[:2])) < _OLDEST_SERVER:
            raise DatabaseError(f"That server is Neo4j {version}. Use 5.26 or later.")

    def browser_site(self) -> Path:
        from kbuild.browser.assets import browser_additions
        from kbuild.runtime.distribution import browser_site

        return browser_site(browser_additions(), self._progress)

    def close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def _connected(self) -> Database:
        database = self._database or (
            _OwnDatabase(self.connection) if self.connection else _PrivateDatabase(self.server)
        )
        if isinstance(database, _PrivateDatabase):
            database.follow(self.server.start())
        self._database = database
        return database
