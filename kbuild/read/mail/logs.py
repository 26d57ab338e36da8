"""From the events of a mail log to its transactions: who sent which message to whom, and when."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

import polars as pl

from kbuild.progress import SILENT, Progress
from kbuild.read.mail.log_lines import EVENT_COLUMNS, UNKNOWN_YEAR, Event, events_of

TRANSACTION_COLUMNS = ("time", "offset", "message_id", "sender", "recipient", "local")

_ROTATED = re.compile(r"(.*?)(?:[-._](\d{4})-?(\d\d)-?(\d\d)\d*|\.(\d{1,4}))?(?:\.gz)?")
_OVERLAP = 500  # lines at a piece's end whose messages wait for the next piece, in case they are handed on there
_IS_OPEN = pl.col("event") < Event.DELIVERED.value


class LogFile(NamedTuple):
    path: str
    written: date  # when it last changed
    year: int | None  # in which its series begins, if the user said
    pieces: Iterable[pl.DataFrame]  # from `read_piece`


def read_piece(piece: bytes) -> pl.DataFrame:
    """Return the events of whole lines, joined as far as the piece alone allows."""
    events = events_of(piece)
    return _joined(events, open_from=events.select(pl.col("line").max().fill_null(0)).item() - _OVERLAP)


def transactions(files: Sequence[LogFile], progress: Progress = SILENT) -> pl.DataFrame:
    """Return one row for each recipient of each message. A message is followed from one rotated file to the next."""
    series: dict[tuple[str, int | None], list[LogFile]] = defaultdict(list)
    for file in sorted(files, key=lambda file: _rotation(file.path)):
        series[_rotation(file.path)[0], file.year].append(file)
    events = pl.concat(
        [_compact(pl.DataFrame(schema=EVENT_COLUMNS)), *(_series_events(one, progress) for one in series.values())]
    )
    # Where Postfix logged a message too, it knows better what became of it.
    is_postfix = pl.col("event") == Event.DELIVERED.value
    message = pl.coalesce("message_id", "queue").hash()
    is_covered = pl.coalesce("message_id", "queue").is_not_null() & message.is_in(message.filter(is_postfix).implode())
    return events.filter(pl.col("recipient").is_not_null(), is_postfix | ~is_covered).select(TRANSACTION_COLUMNS)


def _rotation(path: str) -> tuple[str, int, date]:
    """The name of a file's series, and what orders the series from old to new."""
    found = _ROTATED.fullmatch(path)
    day = date.max
    if found and found[2]:
        with suppress(ValueError):
            day = date(int(found[2]), int(found[3]), int(found[4]))
    return (found[1], -int(found[5] or 0), day) if found else (path, 0, day)


def _series_events(files: list[LogFile], progress: Progress) -> pl.DataFrame:
    frames = []
    for file in files:
        events = pl.concat([_compact(pl.DataFrame(schema=EVENT_COLUMNS)), *map(_compact, file.pieces)])
        if not file.year and (events["time"].dt.year() == UNKNOWN_YEAR).any():
            events = _dated(events, last_day=min(file.written, _rotation(file.path)[2]))
            year = events["time"].dt.year().drop_nulls()[0]
            progress.notice(f"{file.path} names no year. By the file's date it begins in {year}; if not, give --year.")
        frames.append(events)
    events = pl.concat(frames).with_columns(line=pl.int_range(pl.len(), dtype=pl.UInt32))
    if files[0].year:
        events = _dated(events, first_year=files[0].year)
    rest = _joined(events.filter(_IS_OPEN).cast(EVENT_COLUMNS), open_from=None)
    return pl.concat([events.filter(~_IS_OPEN), _compact(rest)])


def _compact(events: pl.DataFrame) -> pl.DataFrame:
    return events.cast({"sender": pl.Categorical, "recipient": pl.Categorical})


def _dated(events: pl.DataFrame, *, first_year: int = 0, last_day: date | None = None) -> pl.DataFrame:
    """Give classic syslog times their year, counting the New Years from either end."""
    time = pl.col("time")
    undated = events.select(pl.when(time.dt.year() == UNKNOWN_YEAR).then(time).alias("time"))["time"]
    if undated.null_count() == undated.len():
        return events
    step = undated.dt.ordinal_day().cast(pl.Int32).forward_fill().diff().fill_null(0)
    # Lines are not quite in order, even at midnight on New Year's Eve.
    turns = ((step < -2).cast(pl.Int32) - (step >= 365).cast(pl.Int32)).cum_sum()
    if last_day:
        latest, last = last_day + timedelta(days=1), undated.drop_nulls()[-1]  # a day's grace for time zones
        first_year = latest.year - ((last.month, last.day) > (latest.month, latest.day)) - turns[-1]
    shift = pl.format("{}y", pl.lit(turns) + (first_year - UNKNOWN_YEAR))
    return events.with_columns(time=pl.coalesce(pl.lit(undated).dt.offset_by(shift), time))


def _joined(events: pl.DataFrame, open_from: int | None) -> pl.DataFrame:
    """Join the lines of each Postfix message. With `open_from`, those that may lack lines are left as they are."""

    def is_a(event: Event) -> pl.Expr:
        return pl.col("event") == event.value

    def first(event: Event, column: str) -> pl.Expr:
        return pl.col(column).gather(pl.when(is_a(event)).then("row").min().over("visit"))

    # A visit is one use of a queue id. It ends with `removed`, or when the id is given to another message.
    begins = (pl.col("key") != pl.col("key").shift()).fill_null(True) | is_a(Event.REMOVED).shift(fill_value=False)
    named_in = pl.when(is_a(Event.NAMED)).then("visit")
    visits = (
        events.filter(_IS_OPEN)
        .with_columns(key=pl.col("queue").hash())
        .sort("key", maintain_order=True)
        .with_row_index("row")
        .with_columns(visit=begins.cum_sum())
        .with_columns(visit=(begins | (named_in == named_in.forward_fill().shift()).fill_null(False)).cum_sum())
        .with_columns(message_id=first(Event.NAMED, "message_id"), author=first(Event.QUEUED, "sender"))
    )
    message, next_key = pl.col("message_id").hash(1), pl.col("next_queue").hash()
    is_handed_on = pl.col("next_queue").is_not_null() & (
        next_key.xor(message).is_in(pl.col("key").xor(message).filter(is_a(Event.NAMED)).implode())
        | (pl.col("message_id").is_null() & next_key.is_in(pl.col("key").filter(begins).implode()))
    )
    is_whole = pl.lit(True)
    if open_from is not None:
        ended = (is_a(Event.REMOVED) & (pl.col("line") < open_from)).any().over("visit")
        is_whole = ended & is_a(Event.NAMED).any().over("visit")
    visits = visits.with_columns(whole=is_whole).filter(~is_handed_on | (pl.col("queue") == pl.col("next_queue")))
    is_delivery = is_a(Event.SENT) & (pl.col("author") != "").fill_null(False)
    is_undelivered = pl.col("visit").is_first_distinct() & ~is_delivery.any().over("visit")
    delivered = visits.filter(pl.col("whole") & (is_delivery | is_undelivered)).with_columns(
        event=pl.lit(Event.DELIVERED.value, pl.UInt8),
        queue=pl.when(pl.col("message_id").is_null()).then("queue"),
        sender="author",
        recipient=pl.when(is_delivery).then("recipient"),
        next_queue=pl.lit(None, pl.String),
    )
    frames = (events.filter(~_IS_OPEN), visits.filter(~pl.col("whole")), delivered)
    return pl.concat(frame.select(EVENT_COLUMNS.names()) for frame in frames).sort("line", maintain_order=True)
