"""What `--since` and `--until` take."""

import calendar
import re
from contextlib import suppress
from datetime import date, datetime

from kbuild.errors import UsageError

_PERIOD = re.compile(r"(?P<year>\d{4})([-/. ]?[Qq](?P<quarter>\d)|[-/.](?P<month>\d\d?)([-/.](?P<day>\d\d?))?)?")


def period(name: str, value: object) -> tuple[date, date]:
    """The first and last day of a year, a quarter, a month or a day."""
    if isinstance(value, date):
        day = value.date() if isinstance(value, datetime) else value
        return day, day
    if found := _PERIOD.fullmatch(str(value).strip()):
        with suppress(ValueError):
            return _ends(**{part: int(number) for part, number in found.groupdict().items() if number})
    raise UsageError(f"{name} cannot be {value!r}. Give the year first, as in 2024, 2024-Q1, 2024-03 or 2024-03-31.")


def _ends(year: int, quarter: int | None = None, month: int | None = None, day: int | None = None) -> tuple[date, date]:
    first, last = (month, month) if month is not None else (1, 12)
    if quarter is not None:
        first, last = 3 * quarter - 2, 3 * quarter
    if day is not None:
        return date(year, first, day), date(year, first, day)
    return date(year, first, 1), date(year, last, calendar.monthrange(year, last)[1])
