"""`kbuild db`: the private server."""

from kbuild.api.folder import Folder
from kbuild.errors import DatabaseError, UsageError
from kbuild.records.reports import ServerInfo
from kbuild.runtime.server import DATABASE, USER


class Db:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def start(self) -> ServerInfo:
        """Start the private server. Other commands do so themselves."""
        self._folder.create()
        hosting = self._folder.hosting()
        if hosting.connection:
            raise UsageError(f"This knowledge base uses {hosting.connection.uri}, which kbuild does not start.")
        hosting.server.start()
        return self.info()

    def stop(self) -> bool:
        """Stop the private server, and tell whether it was running."""
        hosting = self._folder.hosting()
        hosting.close()
        return hosting.server.home.exists() and hosting.server.stop()

    def info(self) -> ServerInfo:
        """Where the server is and how to sign in. It starts nothing; a stopped private server has no address."""
        hosting = self._folder.hosting()
        if own := hosting.connection:
            try:
                running = bool(hosting.database().rows("RETURN 1"))
            except DatabaseError as error:
                self._folder.progress.notice(str(error))
                running = False
            return ServerInfo(private=False, running=running, uri=own.uri, user=own.user, database=own.database)
        server = hosting.server
        address = server.running()
        return ServerInfo(
            private=True,
            running=address is not None,
            uri=address.uri if address else None,
            user=USER,
            password=server.password() if server.password_file.exists() else None,
            password_file=str(server.password_file),
            database=DATABASE,
            browser=address.browser if address else None,
        )
