"""Questions about mail and the people who write it."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from kbuild.api.browsing import Filters
from kbuild.api.folder import Folder
from kbuild.api.loading import PathLike
from kbuild.errors import UsageError
from kbuild.records.rows import Rows

if TYPE_CHECKING:
    import polars as pl

UNITS = ("day", "week", "month", "quarter", "year")


class Correspondence:
    _folder: Folder

    def thread(self, message: str | None = None, **filters: Unpack[Filters]) -> Rows:
        """The thread with this Message-ID, id or part of a subject, in reading order. With none, the longest ones."""
        runner = self._folder.runner()
        return runner.run("threads", **filters) if message is None else runner.run("thread", message=message, **filters)

    def experts(self, name: str, **filters: Unpack[Filters]) -> Rows:
        """Who knows most about a concept, by what they write of it. Answering others counts most."""
        return self._folder.runner().run("experts", concept=name, **filters)

    def traffic(
        self,
        person: str | None = None,
        *,
        unit: str | None = None,
        since: date | str | None = None,
        until: date | str | None = None,
        limit: int | None = None,
    ) -> Rows:
        """Messages sent and received in each period, by one correspondent or by all people."""
        if unit not in (None, *UNITS):
            raise UsageError(f"There is no unit {unit!r}. The units are: {', '.join(UNITS)}.")
        return self._folder.runner().run("traffic", person=person, unit=unit, since=since, until=until, limit=limit)


class ExtractMail:
    _folder: Folder

    def mail(self, *paths: PathLike) -> Rows:
        """One row for each distinct message in these files and folders, in order of time."""
        from kbuild.pipeline.mail_rows import message_rows

        return message_rows(_existing(paths), self._folder.progress)

    def log(self, *paths: PathLike, year: int | None = None) -> "pl.DataFrame":
        """One row for each delivery in these logs; as a Polars frame, since there may be millions.

        `year` is that in which the logs begin, if their times have none.
        """
        from kbuild.pipeline.mail_rows import transaction_table

        if year is not None and not 1970 <= year <= 9000:
            raise UsageError(f"The year cannot be {year}. Give all four digits, as in 2024.")
        return transaction_table(_existing(paths), year, self._folder.progress)


def _existing(paths: Sequence[PathLike]) -> list[Path]:
    if not paths:
        raise UsageError("Give a file or a folder.")
    for path in (found := [Path(path).expanduser() for path in paths]):
        if not path.exists():
            raise UsageError(f"{path} does not exist. Check the path.")
    return found
