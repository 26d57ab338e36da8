"""Rows on standard output."""

import csv
import json
import re
import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import chain
from typing import Any, NamedTuple

from kbuild.cli.terminal import CONTROL, harmless
from kbuild.records.cells import CSV_FORMULA
from kbuild.records.rows import Row, Rows

# What a spreadsheet would compute. TSV also feeds scripts, so there a sentence that opens with a dash stays as it is.
_TSV_FORMULA = re.compile(r'[\s"]*(=|[-+@].*\w[(|!])')
_WIDTH_IN_PIPES = 200
_MOST_ROWS_WRAPPED = 1_000  # wrapping takes about a second for so many
_WIDEST_PADDING = 50


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"
    TSV = "tsv"


class _Column(NamedTuple):
    title: str
    cells: list[str]
    is_numeric: bool


def print_rows(rows: Iterable[Row], output: Format, *, details: Collection[str] = ()) -> None:
    """A table, being for people, leaves out the columns in `details`."""
    remaining = iter(rows)
    first = next(remaining, None)
    columns = rows.columns if isinstance(rows, Rows) else list(first or ())
    rows = chain([] if first is None else [first], remaining)
    if output == Format.TABLE:
        _print_table(list(rows), [column for column in columns if column not in details])
    elif output == Format.JSONL:
        for row in rows:
            print(_json(row))
    elif columns:
        lines: Iterable[list[Any]] = chain([columns], ([row.get(column) for column in columns] for row in rows))
        if output == Format.CSV:
            csv.writer(sys.stdout, lineterminator="\n").writerows(
                [cell_text(v, output) for v in line] for line in lines
            )
        else:
            for line in lines:
                print("\t".join(cell_text(value, output) for value in line))


def print_sections(sections: Mapping[str, Rows], output: Format, *, details: Collection[str] = ()) -> None:
    """As one table each, or as one stream of rows with a `section` column."""
    if output == Format.TABLE:
        for title, rows in sections.items():
            if rows:
                print(f"\n{title.capitalize()}")
                print_rows(rows, output, details=details)
        return
    columns = dict.fromkeys(["section", *(column for rows in sections.values() for column in rows.columns)])
    print_rows(Rows(list(columns), ({"section": s, **row} for s, rows in sections.items() for row in rows)), output)


def print_fields(row: Row, output: Format) -> None:
    """One row; for people, a field a line."""
    if output != Format.TABLE:
        print_rows([row], output)
        return
    width = max(map(len, row))
    for name, value in row.items():
        if text := _readable(value):
            print(f"{name:{width}}  {text}")


def _print_table(rows: list[Row], columns: Sequence[str]) -> None:
    if not rows:
        print("No rows.", file=sys.stderr)
        return
    columns = [column for column in columns if any(row[column] is not None for row in rows)] or columns
    shown = [
        _Column(
            harmless(column),
            [_readable(row[column]) for row in rows],
            all(type(row[column]) in (int, float, type(None)) for row in rows),
        )
        for column in columns
    ]
    (_print_wrapped if len(rows) <= _MOST_ROWS_WRAPPED else _print_padded)(shown)


def _print_wrapped(columns: list[_Column]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for title, cells, is_numeric in columns:
        is_brief = max(map(len, cells)) <= 10
        table.add_column(Text(title), justify="right" if is_numeric else "left", overflow="fold", no_wrap=is_brief)
    for row in zip(*(column.cells for column in columns), strict=True):
        table.add_row(*map(Text, row))
    is_terminal = sys.stdout.isatty()
    console = Console(file=sys.__stdout__) if is_terminal else Console(width=_WIDTH_IN_PIPES, force_terminal=False)
    console.print(table)


def _print_padded(columns: list[_Column]) -> None:
    """A line a row. A long cell pushes the rest of its line along."""
    padded = []
    for title, cells, is_numeric in columns:
        texts = [" ".join(text.split()) for text in (title, *cells)]
        width = min(max(map(len, texts)), _WIDEST_PADDING)
        padded.append([text.rjust(width) if is_numeric else text.ljust(width) for text in texts])
    for line in zip(*padded, strict=True):
        print("  ".join(line).rstrip())


def _readable(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(_readable, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{harmless(key)}: {_readable(item)}" for key, item in value.items())
    return "" if value is None else harmless(f"{value:g}" if isinstance(value, float) else str(value))


def cell_text(value: Any, output: Format) -> str:
    if output == Format.CSV:
        return _cell(value, CSV_FORMULA)
    return re.sub(r"[\t\n]", " ", _cell(value, _TSV_FORMULA))


def _cell(value: Any, formula: re.Pattern[str]) -> str:
    if isinstance(value, str):
        return harmless(f"'{value}" if formula.match(value) else value)
    if isinstance(value, list | dict | bool):
        return _json(value)
    return "" if value is None else _iso_or_text(value)


def _json(value: Any) -> str:
    return json_text(json.dumps(value, default=_iso_or_text, ensure_ascii=False))


def json_text(text: str) -> str:
    """The same JSON with escapes for all that is not `harmless`, so that nothing of it is lost."""
    return CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _iso_or_text(value: Any) -> str:
    return str(value.isoformat() if hasattr(value, "isoformat") else value)
