"""A knowledge base's folder, and what is open of it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from kbuild.errors import UsageError
from kbuild.files import locked, needing_room
from kbuild.hosting import Hosting
from kbuild.pipeline.learned import Learner
from kbuild.pipeline.load import bring_up_to_date
from kbuild.pipeline.moves import follow_moves
from kbuild.progress import Progress
from kbuild.records.graph import Graph
from kbuild.records.learned import Learned
from kbuild.records.reports import Changes
from kbuild.settings import SETTINGS_FILE, Settings, new_settings, read_settings, write_settings
from kbuild.store.runner import Runner

_LOCK_FILE = "kbuild.lock"
_ONLY_THE_USER = 0o700
Change = Callable[[Settings], Settings]


def _no_change(settings: Settings) -> Settings:
    return settings


class Folder:
    def __init__(self, path: Path, progress: Progress) -> None:
        self.path = path
        self.progress = progress
        self._hosting: Hosting | None = None

    def settings(self) -> Settings:
        return read_settings(self.path)

    def hosting(self) -> Hosting:
        settings = self.settings()
        hosting = self._hosting
        if not hosting or (hosting.owner, hosting.connection) != (settings.id, settings.connection):
            self.close()
            with suppress(OSError):  # a copy may have come back open to all, or lie on a disk that has no modes
                self.path.chmod(_ONLY_THE_USER)
            hosting = self._hosting = Hosting(self.path, settings, self.progress)
        return hosting

    def runner(self) -> Runner:
        """For questions about the graph, which must be there."""
        hosting = self.hosting()
        marker = hosting.marker()
        if not marker or not (marker.size or marker.writing or marker.complete):
            raise UsageError("There is no graph yet. Run `kbuild load PATH`, or let the running load finish.")
        if not marker.complete:
            self.progress.notice("The graph is incomplete. Unless a load is running, `kbuild load` finishes it.")
        return Runner(hosting.database())

    def create(self) -> None:
        """Make the folder a knowledge base, unless it is one. Only the user can enter it."""
        if (self.path / SETTINGS_FILE).exists():
            return
        self.path.mkdir(parents=True, exist_ok=True)
        names = {entry.name for entry in self.path.iterdir() if not entry.name.startswith(".")}
        if names - {_LOCK_FILE} and SETTINGS_FILE not in names:
            raise UsageError(
                f"{self.path} holds other files and no {SETTINGS_FILE}. Give an empty or new folder as --kb."
            )
        self.path.chmod(_ONLY_THE_USER)
        with self._lock():
            if not (self.path / SETTINGS_FILE).exists():
                write_settings(self.path, new_settings())

    @contextmanager
    def changed(self, change: Change = _no_change) -> Iterator[Settings]:
        """Store a change of the settings, and keep other changes and loads out while the block runs."""
        self.settings()  # fails before a lock file is left in a folder that is not ours
        with self._lock():
            yield self._store(change(self.settings()))

    def rebuild(
        self, change: Change = _no_change, learner: Learner | None = None, given: Sequence[Path] = ()
    ) -> Changes:
        """Change the settings, then make the graph follow them and the sources, which may have moved to `given`."""
        with self.changed():
            return self.rebuild_locked(change, learner, given)

    def rebuild_locked(
        self, change: Change = _no_change, learner: Learner | None = None, given: Sequence[Path] = ()
    ) -> Changes:
        """`rebuild`, within `changed`."""
        settings = self._store(change(follow_moves(self.path, self.settings(), given, self.progress)))
        return bring_up_to_date(self.path, settings, self.hosting(), self.progress, learner)

    def learn(self, title: str, learner: Learner) -> None:
        """Bring the graph up to date, and keep what `learner` finds in it through later loads."""
        refusals: list[UsageError] = []

        def guarded(graph: Graph, learned: Learned) -> Learned:
            try:
                with self.progress.task(title):
                    return learner(graph, learned)
            except UsageError as error:
                refusals.append(error)  # raised later, so that the load finishes and the graph stays complete
                return learned

        self.rebuild(learner=guarded)
        if refusals:
            raise refusals[0]

    def close(self) -> None:
        if self._hosting:
            self._hosting.close()

    def _store(self, settings: Settings) -> Settings:
        write_settings(self.path, settings)
        return settings

    @contextmanager
    def _lock(self) -> Iterator[None]:
        with needing_room(self.path), locked(self.path / _LOCK_FILE, "another load", self.progress):
            yield
