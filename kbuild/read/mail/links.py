"""A table of links, summed up by pair."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

import polars as pl

from kbuild.errors import UnusableFileError
from kbuild.read import limits
from kbuild.read.content import decode
from kbuild.read.dates import day_first_in, parse_day
from kbuild.read.mail.link_columns import Layout, find_layout
from kbuild.records.texts import ReadOptions

LINK_COLUMNS = pl.Schema(
    {"start": pl.String, "end": pl.String, "weight": pl.Float64, "count": pl.Int64, "first": pl.Date, "last": pl.Date}
)
_CELLS = {"line": pl.Int64, "start": pl.String, "end": pl.String, "weight": pl.String, "time": pl.String}
_ROWS_AT_ONCE = 100_000


def read_links(data: bytes, options: ReadOptions) -> tuple[pl.DataFrame, list[str]]:
    """Return one row a directed pair, and what was left out."""
    text = decode(data, options.encoding)
    layout = find_layout(text[:8192])
    if not layout:
        raise UnusableFileError("It is no table of links. Give it the columns source and target.")
    rows = _rows(text, layout)
    frames = [pl.DataFrame(schema=_CELLS)]
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        frames.append(pl.DataFrame(batch, schema=_CELLS, orient="row"))
    cells = pl.concat(frames).with_columns(pl.col(pl.String).str.strip_chars().replace("", None))
    times = cells["time"].drop_nulls().unique().sort().to_list()
    day_first = day_first_in(times, options.day_first)
    days = pl.Series([parse_day(time, day_first=day_first) for time in times], dtype=pl.Date)
    cells = cells.with_columns(
        pl.col("start", "end").str.normalize("NFC").str.slice(0, limits.FIELD_CHARACTERS),
        number=_number(pl.col("weight").fill_null("1"), decimal_comma=layout.separator != ","),
        day=pl.col("time").replace_strict(pl.Series(times, dtype=pl.String), days, default=None, return_dtype=pl.Date),
    )
    has_ends = pl.col("start").is_not_null() & pl.col("end").is_not_null()
    has_weight = pl.col("number").is_finite().fill_null(False)
    faults = {
        "no source, no target or a stray quote, and were left out": ~has_ends,
        "a weight that is no number, and were left out": ~has_weight,
        "a time that is no date, so their links have none": pl.col("time").is_not_null() & pl.col("day").is_null(),
    }
    problems = [
        f"{lines.len():,} row(s) from line {lines[0]} on have {fault}. Correct them."
        for fault, test in faults.items()
        if (lines := cells.filter(test)["line"]).len()
    ]
    usable = cells.filter(has_ends, has_weight)
    return summed(usable.select("start", "end", weight="number", count=1, first="day", last="day")), problems


def summed(links: pl.DataFrame) -> pl.DataFrame:
    """Return one row for each pair in rows of `LINK_COLUMNS`."""
    return (
        links.group_by("start", "end")
        .agg(pl.col("weight").sort().sum(), pl.col("count").sum(), pl.col("first").min(), pl.col("last").max())
        .sort("start", "end")
        .cast(LINK_COLUMNS)
    )


def _number(cell: pl.Expr, *, decimal_comma: bool) -> pl.Expr:
    has_thousands = cell.str.contains(r"^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$") & (
        cell.str.contains(r"\.") | (not decimal_comma)
    )
    plain = pl.when(has_thousands).then(cell.str.replace_all(",", "")).otherwise(cell.str.replace(",", "."))
    return plain.cast(pl.Float64, strict=False)


def _rows(text: str, layout: Layout) -> Iterator[tuple[int | str | None, ...]]:
    columns = (layout.source, layout.target, layout.weight, layout.time)
    lines = enumerate(io.StringIO(text, newline=None), 1)
    for number, line in islice(lines, layout.skipped_lines, None):
        cells = _cells(line.strip(" \n"), layout.separator)
        is_comment = line.startswith(("#", "%")) and (len(cells) == 1 or layout.separator == " ")
        if line.strip(f"{layout.separator} \n") and not is_comment:
            yield number, *(cells[column] if column is not None and column < len(cells) else None for column in columns)


def _cells(line: str, separator: str) -> list[str]:
    """Each line is split alone, so that a stray quote costs no other."""
    if '"' not in line:
        return line.split(separator.strip(" ") or None)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return []
