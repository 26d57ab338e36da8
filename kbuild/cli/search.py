"""search."""

from typing import Annotated, Unpack

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_rows, print_sections
from kbuild.errors import UsageError
from kbuild.records.items import DOCUMENTS
from kbuild.records.rows import Rows

app = typer.Typer()


@command(app)
def search(
    kb: Kb,
    output: Format,
    text: Annotated[list[str] | None, Argument(help="What to look for. No character has a special meaning.")] = None,
    like: Annotated[
        list[str] | None, Option(help="More like this item: its title, key or id. May be repeated.")
    ] = None,
    of: o.Items = DOCUMENTS,
    group: Annotated[list[int] | None, Option(help="Re-rank toward this group; if repeated, between them.")] = None,
    focus: Annotated[tuple[float, float] | None, Option(help="Re-rank toward this x and y among the groups.")] = None,
    count: Annotated[int | None, Option("--count", "-k", help="How many groups; else as many as fit.")] = None,
    **filters: Unpack[o.Filters],
) -> None:
    """Find items by their words and concepts, or like another one, and group them by sense.

    Example: kbuild search "tidal turbines"
    """
    if not (text or like):
        raise UsageError("Give a text to look for, or --like and an item.")
    found = kb.search(
        " ".join(text or ()), like=like or (), of=of, group=group or (), focus=focus, count=count, **filters
    )
    if output != Format.TABLE or not found.groups:
        keywords = {row["group"]: row["keywords"] for row in found.groups}
        hits = (hit | {"keywords": keywords[hit["group"]]} for hit in found.hits)
        print_rows(Rows([*found.hits.columns, "keywords"], hits), output)
        return
    print_sections(
        {"groups": found.groups, "hits": found.hits}, output, details=("rank", "weight", "kind", "key", "id")
    )
