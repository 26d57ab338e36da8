"""related, path, drill, bridges and matrix."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Unpack

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.associations import Choices, Measure, MinCount, Top
from kbuild.cli.browsing import DETAILS
from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_rows, print_sections
from kbuild.cli.terminal import complain

app = typer.Typer()
Group = Annotated[str, Argument(help="A group's key, such as people/2, or one of its members.")]
_TOGETHER_SHOWN = 3


class Direction(StrEnum):
    UP = "up"
    DOWN = "down"
    ACROSS = "across"


@command(app)
def related(
    kb: Kb,
    output: Format,
    name: o.Name,
    inferred: Annotated[bool, Option("--inferred", help="Concepts that it never meets, and what links them.")] = False,
    measure: Measure = None,
    min_count: MinCount = None,
    limit: Top = None,
    **choices: Unpack[Choices],
) -> None:
    """List a concept's associates. With a measure or a selection, they are computed on the spot.

    Example: kbuild related "Tern Ferries" --measure npmi
    """
    print_rows(
        kb.related(name, inferred=inferred, measure=measure, min_count=min_count, limit=limit, **choices),
        output,
        details=DETAILS,
    )


@command(app)
def path(
    kb: Kb,
    output: Format,
    start: o.Name,
    end: o.Name,
    limit: Annotated[int | None, Option(min=1, help="At most this many paths, up to 100; else one.")] = None,
    **filters: Unpack[o.Selection],
) -> None:
    """Show how two concepts are connected, with a sentence for each step.

    Example: kbuild path VMI "Tern Ferries"
    """
    rows = kb.path(start, end, limit=limit, **filters)
    print_rows(rows, output, details=(*DETAILS, *([] if limit else ["route"])))
    if not rows:
        complain("No chain of up to six facts and associations connects them.")
    if output == Format.TABLE and all(row["step"] > 1 for row in rows[-1:]):
        both = kb.query("together", {"first": start, "second": end}, limit=_TOGETHER_SHOWN, **filters)
        print_sections({"documents that mention both": both}, output, details=(*DETAILS, "distance"))


@command(app)
def drill(
    kb: Kb,
    output: Format,
    direction: Annotated[Direction, Argument(case_sensitive=False, help="To what it belongs to, holds or is like.")],
    name: Annotated[str, Argument(help="A concept, topic or source by name, or any node by id.")],
    **filters: Unpack[o.Filters],
) -> None:
    """Move up, down or across from a topic, concept, document or source.

    Example: kbuild drill down ferry
    """
    print_rows(kb.drill(direction.value, name, **filters), output, details=DETAILS)


@command(app)
def bridges(kb: Kb, output: Format, first: Group, second: Group, limit: o.Limit = None) -> None:
    """List who or what has the most to do with both of two groups.

    Example: kbuild bridges people/1 people/2
    """
    print_rows(kb.bridges(first, second, limit=limit), output, details=("id",))


@command(app)
def matrix(
    kb: Kb,
    output: Format,
    names: Annotated[list[str] | None, Argument(help="The rows; else the leading nodes that pass the filters.")] = None,
    relationship: Annotated[str, Option("--type", help="The relationship to follow.")] = "ASSOCIATED_WITH",
    depth: Annotated[int, Option(help="The greatest distance, up to 10.")] = 2,
    directed: Annotated[bool, Option("--directed", help="Follow relationships forwards only.")] = False,
    market: Annotated[Path | None, Option("--matrix-market", help="Write this file instead of rows.")] = None,
    limit: Annotated[int | None, Option(min=1, help="At most this many rows of the matrix; else 1,000.")] = None,
    **filters: Unpack[o.Selection],
) -> None:
    """Compute the neighbourhood matrix, in which a node at distance d has weight 1/2^d.

    Example: kbuild matrix VMI --type FACT --format csv
    """
    result = kb.matrix(*names or (), relationship=relationship, depth=depth, directed=directed, limit=limit, **filters)
    if market:
        result.write_matrix_market(market)
    else:
        print_rows(result.cells(), output, details=("row_id", "column_id"))
