"""Options that several commands share."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypedDict

from typer import Argument, Option

from kbuild.cli.output import Format
from kbuild.cli.terminal import TerminalProgress

if TYPE_CHECKING:
    from kbuild import KnowledgeBase

Kb = Annotated[Path | None, Option("--kb", help="The knowledge base's folder; else $KBUILD_KB, else ./kb.")]
Output = Annotated[
    Format, Option("--format", case_sensitive=False, help="How to print rows: table, jsonl, csv or tsv.")
]

Name = Annotated[str, Argument(help="A concept: any of its names, in any letter case, or its id.")]
Limit = Annotated[int | None, Option(min=0, help="At most this many rows.")]
Source = Annotated[str | None, Option(help="Only documents of the source with this name or path.")]
Since = Annotated[str | None, Option(help="Only documents from this year, month or day on: 2024, 2024-03, 2024-03-31.")]
Until = Annotated[str | None, Option(help="Only documents up to the end of this year, month or day.")]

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


def remember_kb(folder: Path | None) -> None:
    """Let --kb stand before the command as well as after it."""
    if folder:
        os.environ["KBUILD_KB"] = str(folder)


def open_kb(folder: Path | None) -> "KnowledgeBase":
    # The driver imports these if they are installed, only to recognise their types. That costs a third of a command.
    optional = [name for name in ("numpy", "pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(optional))  # type: ignore[arg-type]
    try:
        import neo4j  # noqa: F401
    finally:
        for name in optional:
            del sys.modules[name]
    from kbuild import KnowledgeBase

    return KnowledgeBase(folder, progress=TerminalProgress())
