"""A table of links, summed up by pair."""

from collections.abc import Iterator
from itertools import chain, islice

import polars as pl

from kbuild.errors import UnusableFileError
from kbuild.read import content
from kbuild.read.dates import day_first_in, parse_day
from kbuild.read.fields import short, spell
from kbuild.read.mail.link_columns import Layout, find_layout, text_rows
from kbuild.read.tables import HEADER_WITHIN, Cells, by_cause
from kbuild.records.texts import ReadOptions

LINK_COLUMNS = pl.Schema(
    {"start": pl.String, "end": pl.String, "weight": pl.Float64, "count": pl.Int64, "first": pl.Date, "last": pl.Date}
)
_CELLS = {"line": pl.Int64, "start": pl.String, "end": pl.String, "weight": pl.String, "time": pl.String}
_ROWS_AT_ONCE = 100_000
_THOUSANDS = r"^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$"


def read_links(data: bytes, options: ReadOptions) -> tuple[pl.DataFrame, list[str]]:
    """Return one row a directed pair, and what was left out."""
    problems: list[str] = []
    grid, separator = _grid(data, options, problems)
    head = list(islice(grid, 2 * HEADER_WITHIN))
    if not (layout := find_layout(head)):
        raise UnusableFileError("It is no table of links. Give it the columns source and target.")
    cells = _cells(chain(head, grid), layout)
    times = cells["time"].drop_nulls().unique().sort().to_list()
    day_first = day_first_in(times, options.day_first)
    days = pl.Series([parse_day(time, day_first=day_first) for time in times], dtype=pl.Date)
    cells = cells.with_columns(
        number=_numbers(cells["weight"].fill_null("1"), separator),
        day=pl.col("time").replace_strict(pl.Series(times, dtype=pl.String), days, default=None, return_dtype=pl.Date),
    )
    has_ends = pl.col("start").is_not_null() & pl.col("end").is_not_null()
    has_weight = pl.col("number").is_finite().fill_null(False)
    lacks_day = pl.col("time").is_not_null() & pl.col("day").is_null()
    faults = {
        "It has no source or no target. Fill it in, or delete the row.": ~has_ends,
        "Its weight is no number. Correct it.": has_ends & ~has_weight,
        "Its time is no date, so the link has none. Write it as YYYY-MM-DD.": has_ends & lacks_day,
    }
    problems += [f"Line {line}: {fault}" for fault, test in faults.items() for line in cells.filter(test)["line"]]
    usable = cells.filter(has_ends, has_weight).select(
        "start", "end", weight="number", count=1, first="day", last="day"
    )
    return summed(usable), by_cause(problems)


def summed(links: pl.DataFrame) -> pl.DataFrame:
    """Return one row for each pair in rows of `LINK_COLUMNS`."""
    return (
        links.group_by("start", "end")
        .agg(pl.col("weight").sort().sum(), pl.col("count").sum(), pl.col("first").min(), pl.col("last").max())
        .sort("start", "end")
        .cast(LINK_COLUMNS)
    )


def _grid(data: bytes, options: ReadOptions, problems: list[str]) -> tuple[Iterator[Cells], str]:
    """The rows, as text, and their separator. Of a workbook, the first sheet that is plainly one of links."""
    if not data.startswith(content.ZIP_SIGNATURE):
        return text_rows(content.lines_of(content.decode(data, options.encoding)), problems)
    from kbuild.read.sheets import grids_by_sheet

    grids = sorted(grids_by_sheet(data).values(), key=lambda grid: not find_layout(grid, certain=True))
    return ((number, list(map(spell, cells))) for grid in grids[:1] for number, cells in grid), ""


def _cells(grid: Iterator[Cells], layout: Layout) -> pl.DataFrame:
    """The columns of `_CELLS`, clean, without the header, its repeats and empty rows."""
    places = [-1 if place is None else place for place in layout[1:]]
    rows = ((number, *[cells[at] if 0 <= at < len(cells) else None for at in places]) for number, cells in grid)
    frames = [pl.DataFrame(schema=_CELLS)]
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        frames.append(pl.DataFrame(batch, schema=_CELLS, orient="row"))
    cells = pl.concat(frames)
    names = pl.concat([cells["start"], cells["end"]]).unique().drop_nulls()
    cells = cells.with_columns(
        pl.col("start", "end").replace(names, pl.Series(map(short, names), dtype=pl.String)),
        pl.col("weight", "time").str.strip_chars(),
    ).with_columns(pl.col(pl.String).replace("", None))
    header = cells.filter(line=layout.header)
    body = cells.filter(pl.col("line") > layout.header, pl.any_horizontal(pl.col(pl.String).is_not_null()))
    return body.join(header, on=["start", "end"], how="anti", maintain_order="left")


def _numbers(weights: pl.Series, separator: str) -> pl.Series:
    """Whether a comma marks decimals or thousands shows in the other weights, else in the separator."""
    weights = weights.str.normalize("NFKC").str.replace_all(r"[ '’]", "")
    with_comma = weights.filter(weights.str.contains(",", literal=True) & weights.str.contains(r"^-?[\d.,]+$"))
    if with_comma.is_empty():
        is_decimal = False
    elif not with_comma.str.contains(_THOUSANDS).all():
        is_decimal = True
    elif separator == "," or weights.str.contains(r"\.|,.*,").any():
        is_decimal = False
    elif separator == ";":
        is_decimal = True
    else:
        raise UnusableFileError(f"The weight {with_comma[0]!r} can be read two ways. Write it without a comma.")
    if is_decimal:
        weights = weights.str.replace_all(r"\.(\d{3})\b", "${1}").str.replace(",", ".")
    return (weights if is_decimal else weights.str.replace_all(",", "")).cast(pl.Float64, strict=False)
