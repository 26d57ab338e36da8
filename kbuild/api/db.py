"""`kbuild db`: the private server, and moving a whole knowledge base."""

from contextlib import nullcontext
from pathlib import Path

from kbuild.api.commands import Commands
from kbuild.api.loading import PathLike
from kbuild.errors import DatabaseError, UsageError
from kbuild.records.reports import ServerInfo
from kbuild.runtime.databases import DATABASE
from kbuild.runtime.server import USER


class Db(Commands):
    def start(self) -> ServerInfo:
        """Start the private server. Other commands do so themselves."""
        self._folder.create()
        hosting = self._folder.hosting()
        if hosting.connection:
            raise UsageError(f"This knowledge base uses {hosting.connection.uri}, which kbuild does not start.")
        hosting.database()
        return self.info()

    def stop(self) -> bool:
        """Stop the private server, and tell whether it was running."""
        hosting = self._folder.hosting()
        hosting.close()
        return hosting.server.home.exists() and hosting.server.stop()

    def dump(self, file: PathLike) -> Path:
        """Write the whole knowledge base, without passwords, to a new file. The private server pauses meanwhile."""
        from kbuild.dumps import write_dump

        path = Path(file).expanduser().resolve()
        if path.exists() or path.is_relative_to(self._folder.path) or not path.parent.is_dir():
            raise UsageError(f"Cannot dump to {path}. Give a new file, in a folder outside the knowledge base.")
        with self._folder.changed():
            hosting = self._folder.hosting()
            with hosting.server.paused() if hosting.is_private else nullcontext():
                with_graph = hosting.is_private and hosting.server.has_data()
                write_dump(self._folder.path, path, with_graph=with_graph, progress=self._folder.progress)
        return path

    def restore(self, file: PathLike) -> None:
        """Make this knowledge base, whose folder is new or empty, from a dump. It needs none of the sources."""
        from kbuild.dumps import restore_dump

        restore_dump(Path(file).expanduser(), self._folder.path, self._folder.progress)
        if self._folder.hosting().is_untouched:  # the graph was on the user's own server
            self._folder.rebuild()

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
