"""A reading history: a table of documents and times, or a browser's history file."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dateutil import parser

from kbuild.errors import UnusableFileError
from kbuild.read.browser_history import is_database, read_browser_history
from kbuild.read.columns import DATE_NAMES, ID_NAMES, TITLE_NAMES, named
from kbuild.read.dates import day_first_in, is_number, parse_day
from kbuild.read.fields import NO_VALUE, plain_name
from kbuild.read.grids import table_in
from kbuild.records.retrieval import Visit

_TITLES = (*TITLE_NAMES, "name", "page title", "document title", "document", "doc", "item", "article", "page")
_NAMES = (*ID_NAMES, "path", "file", "file name", "filename", "url", "link", "address", "message id", "class")
_TIMES = (*DATE_NAMES, "when", "read", "visit", "visited", "viewed", "opened")
_CLOCK = re.compile(r"(?i)(?<![\d:])\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\b\.?)?(?: ?(?:Z|[-+]\d\d:?\d\d))?")


def read_history(path: Path, day_first: bool | None = None) -> list[Visit]:
    """The visits, the oldest first. A table without times is taken to be in that order."""
    visits = read_browser_history(path) if is_database(path) else _visits(path, day_first)
    if not visits:
        raise UnusableFileError("It lists nothing that was read. Give a history with some entries.")
    return sorted(visits, key=lambda visit: visit.time or datetime.min)


def _visits(path: Path, day_first: bool | None) -> list[Visit]:
    if not (table := table_in(path, lambda cells: bool(named(cells, _TITLES + _NAMES)))):
        raise UnusableFileError("No column names the documents. Call one title, id or path, and another time.")
    header, body = table
    titles, names = (list(map(table.column, named(header, wanted))) for wanted in (_TITLES, _NAMES))
    times = _times([table.column(name) for name in header if {*plain_name(name).split()} & {*_TIMES}], body, day_first)
    return [
        Visit(spellings, titles[0][row] if titles else "", times[row] if times else None)
        for row in range(len(body))
        if (spellings := tuple(filter(None, (cells[row] for cells in names + titles))))
    ]


def _times(
    columns: list[list[str]], body: list[tuple[int, list[str]]], day_first: bool | None
) -> list[datetime | None]:
    """From the first column with days, and a column of clock times if they stand apart."""
    days = next((cells for cells in columns if any(map(parse_day, cells[:100]))), None)
    if not days:
        days = next((cells for cells in columns if not all(is_number(cell or "0") for cell in cells)), [])
    clocks = next((cells for cells in columns if any(map(_CLOCK.fullmatch, cells[:100]))), days)
    day_first = day_first_in(days, day_first)
    times = []
    for (number, _), day, clock in zip(body, days, clocks, strict=False):
        times.append(_time(day, clock, day_first))
        if not times[-1] and day.lower() not in NO_VALUE:
            raise UnusableFileError(f"Row {number}: {day[:40]!r} is no time. Write it as YYYY-MM-DD HH:MM.")
    return times


def _time(spelled: str, clock: str, day_first: bool) -> datetime | None:
    """In UTC if it has a zone."""
    if not (day := parse_day(spelled, day_first=day_first)):
        return None
    time = datetime(day.year, day.month, day.day)
    if found := _CLOCK.search(clock):
        with suppress(ValueError, OverflowError):
            moment = parser.parse(found[0], default=time)
            return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    elif is_number(spelled):
        number = float(spelled.replace(",", "."))
        # A spreadsheet's days, a day as 20240331, Unix seconds or milliseconds.
        seconds = number % 1 * 86_400 if number < 1e8 else number / (1000 if number > 1e11 else 1) % 86_400
        return time + timedelta(seconds=round(seconds))
    return time
