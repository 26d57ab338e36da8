"""related, path, drill, matrix and associations."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, get_args

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.browsing import DETAILS
from kbuild.cli.output import Format, print_rows
from kbuild.cli.terminal import complain
from kbuild.records import associations

app = typer.Typer()
associations_app = typer.Typer(no_args_is_help=True, help="Compute associations over any selection of documents.")

Measure = Annotated[str | None, Option(help=f"One of {', '.join(get_args(associations.Measure))}.")]
Context = Annotated[str | None, Option(help=f"Where concepts meet: {', '.join(get_args(associations.Context))}.")]
Where = Annotated[list[str] | None, Option(metavar="COLUMN=VALUE", help="Only documents with this metadata.")]
Search = Annotated[str | None, Option(help="Only documents with all of these words.")]
Topic = Annotated[str | None, Option(help="Only documents of the topic with this key or name.")]
MinCount = Annotated[int | None, Option(help="How many contexts a pair must share.")]
Top = Annotated[int | None, Option("--limit", min=1, help="At most this many associates for a concept.")]


class Direction(StrEnum):
    UP = "up"
    DOWN = "down"
    ACROSS = "across"


@app.command()
def related(
    name: o.Name,
    inferred: Annotated[bool, Option("--inferred", help="Concepts that it never meets, and what links them.")] = False,
    measure: Measure = None,
    context: Context = None,
    min_count: MinCount = None,
    where: Where = None,
    search: Search = None,
    topic: Topic = None,
    limit: Top = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """List a concept's associates. With a measure or a selection, they are computed on the spot.

    Example: kbuild related "Tern Ferries" --measure npmi
    """
    with o.open_kb(kb) as base:
        rows = base.related(
            name,
            inferred=inferred,
            limit=limit,
            **_choices(measure, context, min_count, where, search, topic, source, since, until),
        )
    print_rows(rows, output, details=DETAILS)


@app.command()
def path(
    start: o.Name,
    end: o.Name,
    limit: Annotated[int | None, Option(min=1, help="At most this many paths; else one.")] = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Show how two concepts are connected, with a sentence for each step.

    Example: kbuild path VMI "Tern Ferries"
    """
    with o.open_kb(kb) as base:
        rows = base.path(start, end, limit=limit, source=source, since=since, until=until)
    print_rows(rows, output, details=(*DETAILS, *([] if limit else ["route"])))
    if not rows:
        complain("No chain of up to six facts and associations connects them.")


@app.command()
def drill(
    direction: Annotated[Direction, Argument(case_sensitive=False, help="To what it belongs to, holds or is like.")],
    name: Annotated[str, Argument(help="A concept, topic or source by name, or any node by id.")],
    limit: o.Limit = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Move up, down or across from a topic, concept, document or source.

    Example: kbuild drill down ferry
    """
    with o.open_kb(kb) as base:
        rows = base.drill(direction.value, name, limit=limit, source=source, since=since, until=until)
    print_rows(rows, output, details=DETAILS)


@app.command()
def matrix(
    names: Annotated[list[str] | None, Argument(help="The rows; else the leading nodes that pass the filters.")] = None,
    relationship: Annotated[str, Option("--type", help="The relationship to follow.")] = "ASSOCIATED_WITH",
    depth: Annotated[int, Option(help="The greatest distance.")] = 2,
    directed: Annotated[bool, Option("--directed", help="Follow relationships forwards only.")] = False,
    market: Annotated[Path | None, Option("--matrix-market", help="Write this file instead of rows.")] = None,
    limit: Annotated[int | None, Option(min=1, help="At most this many rows of the matrix; else 1,000.")] = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Compute the neighbourhood matrix, in which a node at distance d has weight 1/2^d.

    Example: kbuild matrix VMI --type FACT --format csv
    """
    with o.open_kb(kb) as base:
        result = base.matrix(
            *names or (),
            relationship=relationship,
            depth=depth,
            directed=directed,
            limit=limit,
            source=source,
            since=since,
            until=until,
        )
    if market:
        result.write_matrix_market(market)
    else:
        print_rows(result.cells(), output, details=("row_id", "column_id"))


@associations_app.command()
def space(
    measure: Measure = None,
    context: Context = None,
    min_count: MinCount = None,
    where: Where = None,
    search: Search = None,
    topic: Topic = None,
    limit: Top = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Export the whole concept space of a selection.

    Example: kbuild associations space --search ferry --format csv
    """
    choices = _choices(measure, context, min_count, where, search, topic, source, since, until)
    with o.open_kb(kb) as base:
        print_rows(base.associations.space(limit=limit, **choices), output, details=("concept_id", "associate_id"))


@associations_app.command()
def score(
    names: Annotated[list[str], Argument(help="Two or more concepts.")],
    measure: Measure = None,
    context: Context = None,
    where: Where = None,
    search: Search = None,
    topic: Topic = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Score two concepts by relatedness and by every measure, or more by their joint PMI.

    Example: kbuild associations score VMI "Tern Ferries"
    """
    choices = _choices(measure, context, None, where, search, topic, source, since, until)
    with o.open_kb(kb) as base:
        print_rows(base.associations.score(*names, **choices), output)


@associations_app.command()
def agreement(
    context: Context = None,
    where: Where = None,
    search: Search = None,
    topic: Topic = None,
    limit: Top = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Report how far the measures agree on these documents.

    Example: kbuild associations agreement
    """
    choices = _choices(None, context, None, where, search, topic, source, since, until)
    with o.open_kb(kb) as base:
        print_rows(base.associations.agreement(limit=limit, **choices), output)


def _choices(*values: Any) -> dict[str, Any]:
    names = ("measure", "context", "min_count", "where", "search", "topic", "source", "since", "until")
    return {name: value for name, value in zip(names, values, strict=True) if value is not None}
