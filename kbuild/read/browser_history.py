"""The titles and times in Firefox's `places.sqlite` and Chrome's `History`. No address is read."""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path

from kbuild.errors import UnusableFileError
from kbuild.read import content, limits
from kbuild.read.fields import short
from kbuild.records.retrieval import Visit

# Each browser's table, its column of the last visit, and the moment from which that counts microseconds.
_BROWSERS = {"moz_places": ("last_visit_date", datetime(1970, 1, 1)), "urls": ("last_visit_time", datetime(1601, 1, 1))}


def is_database(path: Path) -> bool:
    if not content.size_of(path):
        return False
    with content.reading_as("SQLite"), path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def read_browser_history(path: Path) -> list[Visit]:
    """A running browser locks the file and keeps its latest visits in a log beside it, so a copy of both is read."""
    limits.check_size(path.stat().st_size, limits.HISTORY_BYTES, "The file")
    with tempfile.TemporaryDirectory(prefix="kbuild-history-") as folder:
        for suffix in ("", "-wal", "-journal"):
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path.resolve()}{suffix}", Path(folder, f"history{suffix}"))
        try:
            with closing(sqlite3.connect(Path(folder, "history"))) as database:
                database.text_factory = lambda text: text.decode(errors="replace")
                return _visits(database)
        except (sqlite3.Error, OverflowError, TypeError) as error:
            raise UnusableFileError(f"It cannot be read ({error}). Close the browser and try again.") from error


def _visits(database: sqlite3.Connection) -> list[Visit]:
    for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        if table in _BROWSERS:
            time, epoch = _BROWSERS[table]
            # Hidden pages are frames and redirects, and a bookmark that was never opened has no time.
            rows = database.execute(f"SELECT title, {time} FROM {table} WHERE NOT hidden AND {time} > 0 ORDER BY id")
            titled = ((short(title), epoch + timedelta(microseconds=count)) for title, count in rows)
            return [Visit((title,), title, moment) for title, moment in titled if title]
    raise UnusableFileError("It is a database of another kind. Give Firefox's places.sqlite or Chrome's History.")
