"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, TypedDict

from typer import Argument, Option

from kbuild.cli.output import Format

Folder = Annotated[Path | None, Option("--kb", help="The knowledge base's folder; else $KBUILD_KB, else ./kb.")]
Output = Annotated[
    Format, Option("--format", case_sensitive=False, help="How to print rows: table, jsonl, csv or tsv.")
]

Name = Annotated[str, Argument(help="A concept: any of its names, in any letter case, or its id.")]
Limit = Annotated[int | None, Option(min=0, help="At most this many rows.")]
Source = Annotated[str | None, Option(help="Only documents of the source with this name or path.")]
Since = Annotated[str | None, Option(help="Only documents from this period on: 2024, 2024-Q1, 2024-03 or 2024-03-31.")]
Until = Annotated[str | None, Option(help="Only documents up to the end of this period.")]

Items = Annotated[str, Option(help="The items: documents, messages, correspondents or classes.")]
Picture = Annotated[Path | None, Option(help="Draw it to this .png or .svg file.")]

Kind = Annotated[str | None, Option("--as", help="Read the files as this kind, whatever their suffix.")]
TextColumn = Annotated[str | None, Option(help="In tables, the column of the text.")]
TitleColumn = Annotated[str | None, Option(help="In tables, the column of the title.")]
IdColumn = Annotated[str | None, Option(help="In tables, the column of the row's id.")]
DateColumn = Annotated[str | None, Option(help="In tables, the column of the date.")]
DayFirst = Annotated[bool | None, Option("--day-first/--month-first", help="How to read dates such as 01/02/2024.")]
Encoding = Annotated[str | None, Option(help="The encoding of text files, such as cp1252.")]
Year = Annotated[int | None, Option(help="The year in which a mail log begins, if its times have none.")]


class Selection(TypedDict):
    source: Source
    since: Since
    until: Until


class Filters(Selection):
    limit: Limit
