"""atlas."""

from pathlib import Path
from typing import Annotated, Unpack

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_rows
from kbuild.cli.terminal import complain
from kbuild.records.items import DOCUMENTS
from kbuild.records.rows import Rows

app = typer.Typer()


@command(app)
def atlas(
    kb: Kb,
    path: Annotated[Path | None, Argument(help="The .html or .png file; else atlas.html, unless --format.")] = None,
    of: o.Items = DOCUMENTS,
    fresh: Annotated[bool, Option("--fresh", help="Lay the map out anew. All items may move.")] = False,
    limit: Annotated[int | None, Option(min=0, help="Show an even sample of at most this many items.")] = None,
    output: Annotated[Format | None, Option("--format", case_sensitive=False, help="Print the places as rows.")] = None,
    **filters: Unpack[o.Selection],
) -> None:
    """Give every item a place on a map, and draw it with density, topics and keywords.

    Example: kbuild atlas atlas.html
    """
    path = path or (None if output else Path("atlas.html"))
    found = kb.atlas(path, of=of, fresh=fresh, limit=limit, **filters)
    if output:
        names = dict(enumerate(topic["name"] for topic in found.topics))
        print_rows(Rows(found.points.columns, (p | {"topic": names.get(p["topic"])} for p in found.points)), output)
    if path:
        complain(f"Wrote {path} with {len(found.points):,} {found.of}.")
