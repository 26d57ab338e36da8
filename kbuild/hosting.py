"""Which Neo4j holds a knowledge base: its private one, started on demand, or the user's own."""

import os
import re
from pathlib import Path

from kbuild.errors import DatabaseError
from kbuild.progress import Progress
from kbuild.runtime.server import DATABASE, USER, PrivateServer
from kbuild.settings import Settings
from kbuild.store.database import Database
from kbuild.store.marker import Marker, Writer, read_marker

PASSWORD_VARIABLE = "NEO4J_PASSWORD"
SERVER_FOLDER = "neo4j"
_OLDEST_SERVER = (5, 26)


class Hosting:
    def __init__(self, folder: Path, settings: Settings, progress: Progress) -> None:
        self.owner = settings.id
        self.connection = settings.connection
        self.server = PrivateServer(folder / SERVER_FOLDER, self.browser_site, progress)
        self._progress = progress
        self._database: Database | None = None
        self._served_by = 0  # the private server's process

    @property
    def is_private(self) -> bool:
        return self.connection is None

    @property
    def is_untouched(self) -> bool:
        """Whether it is a private server that has never run."""
        return self.is_private and not self.server.has_data()

    def writer(self) -> Writer:
        return Writer(self.database(), self.owner)

    def database(self) -> Database:
        if self.connection:
            uri, user, name = self.connection.uri, self.connection.user, self.connection.database
            cure = f"Check that the server is up, and that {PASSWORD_VARIABLE} holds the password of {user}."
            self._database = self._database or Database(uri, user, os.environ.get(PASSWORD_VARIABLE), name, cure=cure)
            return self._database
        address = self.server.start()
        if not self._database or address.pid != self._served_by:
            self.close()
            cure = f"Run the command again; a load resumes where it was. The logs are in {self.server.home}."
            self._database = Database(address.uri, USER, self.server.password(), DATABASE, cure=cure)
            self._served_by = address.pid
        return self._database

    def check_version(self) -> None:
        [[version]] = self.database().read(
            "CALL dbms.components() YIELD name, versions WHERE name = 'Neo4j Kernel' RETURN versions[0]"
        )
        if tuple(map(int, re.findall(r"\d+", version)[:2])) < _OLDEST_SERVER:
            raise DatabaseError(f"That server is Neo4j {version}. Use 5.26 or later.")

    def marker(self) -> Marker | None:
        """None before the first load."""
        marker = read_marker(self.database())
        if marker and marker.owner != self.owner and self.connection:
            raise DatabaseError(
                f"The database at {self.connection.uri} holds another knowledge base. Use another database, or set "
                f'id = "{marker.owner}" in kbuild.toml to replace that graph at the next load.'
            )
        return marker

    def browser_site(self) -> Path:
        from kbuild.browser.assets import browser_additions
        from kbuild.runtime.distribution import browser_site

        return browser_site(browser_additions(), self._progress)

    def close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None
