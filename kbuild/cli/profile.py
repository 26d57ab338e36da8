"""profile."""

from pathlib import Path
from typing import Annotated, Unpack

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_sections
from kbuild.cli.terminal import complain
from kbuild.records.items import DOCUMENTS

app = typer.Typer()


@command(app)
def profile(
    kb: Kb,
    output: Format,
    history: Annotated[Path, Argument(help="A table of documents and times, or a Firefox or Chrome history file.")],
    of: o.Items = DOCUMENTS,
    recent: Annotated[int, Option(help="How many of the latest items decide the current interests.")] = 10,
    day_first: o.DayFirst = None,
    limit: Annotated[int | None, Option(min=0, help="At most this many recommendations.")] = None,
    **filters: Unpack[o.Selection],
) -> None:
    """Find the interests in a reading history, mark the current ones, and recommend unread items.

    Example: kbuild profile history.csv
    """
    found = kb.profile(history, of=of, recent=recent, day_first=day_first, limit=limit, **filters)
    if output != Format.TABLE:
        print_sections({"interests": found.interests, "recommendations": found.recommendations}, output)
        return
    for row in found.interests:
        mark = "  <- current" if row["current"] and row["level"] else ""
        print(f"{'  ' * row['level']}{row['key']} ({row['size']:,})  {row['name']}{mark}")
    print_sections({"recommendations": found.recommendations}, output, details=("id",))
    if not found.recommendations and limit != 0:
        complain("No unread item is close to these interests.")
