"""`kbuild profile`."""

from pathlib import Path
from typing import Unpack

from kbuild.api.commands import Commands, Filters
from kbuild.api.items import item_matrix, selected_rows
from kbuild.api.loading import PathLike
from kbuild.errors import UnusableFileError
from kbuild.records.checks import check_range, checked_limit
from kbuild.records.items import DOCUMENTS
from kbuild.records.retrieval import Profile
from kbuild.records.rows import ALL_ROWS


class Profiling(Commands):
    def profile(
        self,
        history: PathLike,
        *,
        of: str = DOCUMENTS,
        recent: int = 10,
        day_first: bool | None = None,
        **filters: Unpack[Filters],
    ) -> Profile:
        """The interests that a reading history shows, which of them its `recent` last items keep current, and unread
        items to go on with. Filters choose among those items. Nothing is stored.
        """
        import numpy as np

        from kbuild.pipeline.profile import entries_of, profile_of
        from kbuild.read.history import read_history

        check_range("number of recent items", recent, 1, ALL_ROWS)
        folder, path, limit = self._folder, Path(history).expanduser(), checked_limit(filters.pop("limit", None), 10)
        try:
            visits = read_history(path, day_first)
            matrix = item_matrix(folder, of)
            allowed = selected_rows(folder, matrix, **filters)
            files = folder.runner().columns("file-names", limit=ALL_ROWS)
            entries, read = entries_of(visits, matrix, files, path.parent, folder.progress)
            with folder.progress.task("Finding interests"):
                return profile_of(entries, matrix, np.setdiff1d(allowed, list(read)), recent, limit)
        except UnusableFileError as error:
            raise UnusableFileError(f"{path}: {error}") from error
