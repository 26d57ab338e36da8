"""Dates as people and programs spell them."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from kbuild.errors import UnusableFileError

_YEAR_FIRST = re.compile(r"(\d{4})[-/.] ?(\d\d?)[-/.] ?(\d\d?)(?!\d)|((?:19|20)\d\d)(\d\d)(\d\d)(?:T|$)")
_YEAR_LAST = re.compile(r"(?:[A-Za-z]+,? )?(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_MONTH_NAME = re.compile(r"(?i)(?<![a-z])(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)")
_NUMBER = re.compile(r"(\d+)(?:[.,]\d+)?")
_SPREADSHEET_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)
_LONGEST = 64


def day_first_in(values: Iterable[str], day_first: bool | None) -> bool:
    """Tell whether dates such as 01/02/2024 put the day first: by the option, else by the dates that show it."""
    if day_first is not None:
        return day_first
    found = [match for match in map(_YEAR_LAST.match, values) if match]
    orders = {int(match[1]) > 12 for match in found if (int(match[1]) > 12) != (int(match[3]) > 12)}
    if len(orders) == 1:
        return orders.pop()
    for match in found:
        first, second = int(match[1]), int(match[3])
        if first != second and 0 < min(first, second) <= max(first, second) <= 12 and (orders or match[2] != "."):
            raise UnusableFileError(f"The date {match[0]!r} can be read two ways. Give --day-first or --month-first.")
    return True  # Nobody writes the month first between dots.


def parse_day(value: str, *, day_first: bool = True) -> date | None:
    """Return the day that `value` spells, as written and whatever its time zone, or None if it names no day."""
    try:
        if match := _YEAR_FIRST.match(value):
            return date(*(int(part) for part in match.groups() if part))
        if match := _YEAR_LAST.match(value):
            day, month = (int(match[1]), int(match[3])) if day_first else (int(match[3]), int(match[1]))
            day, month = (month, day) if month > 12 else (day, month)
            return date(int(match[4]) if len(match[4]) == 4 else _full_year(int(match[4])), month, day)
        if match := _NUMBER.fullmatch(value):
            return _counted_day(match[1])
        return _named_day(value) if len(value) <= _LONGEST and _MONTH_NAME.search(value) else None
    except (ValueError, OverflowError):
        return None


def is_number(value: str) -> bool:
    """Tell whether `value` is a bare number, which counts as a date only in a column named like one."""
    return _NUMBER.fullmatch(value) is not None


def _full_year(year: int) -> int:
    return year + (1900 if year >= 69 else 2000)


def _counted_day(digits: str) -> date | None:
    """Read a spreadsheet's day number, or Unix time in seconds or milliseconds."""
    if len(digits) == 5:
        return _SPREADSHEET_EPOCH + timedelta(days=int(digits))
    if len(digits) in (9, 10, 12, 13):
        return _UNIX_EPOCH + timedelta(seconds=int(digits) // (1000 if len(digits) > 10 else 1))
    return None


def _named_day(value: str) -> date | None:
    from dateutil import parser

    class FixedCentury(parser.parserinfo):
        """The library's own choice of century moves with today's date."""

        def convertyear(self, year: int, century_specified: bool = False) -> int:
            return year if year > 99 else _full_year(year)

    # A part that is missing shows as a difference between the defaults.
    one, other = (
        parser.parse(value, FixedCentury(), default=default, ignoretz=True).date()
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
    )
    return one if one == other else None
