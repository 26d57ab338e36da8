"""associations."""

from typing import Annotated, Unpack, get_args

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_rows
from kbuild.records import associations

app = typer.Typer(
    name="associations", no_args_is_help=True, help="Compute associations over any selection of documents."
)
Measure = Annotated[str | None, Option(help=f"One of {', '.join(get_args(associations.Measure))}.")]
Context = Annotated[str | None, Option(help=f"Where concepts meet: {', '.join(get_args(associations.Context))}.")]

MinCount = Annotated[int | None, Option(help="How many contexts a pair must share.")]
Top = Annotated[int | None, Option("--limit", min=1, help="At most this many associates for a concept.")]


class Choices(o.Selection):
    """Which documents, and where in them concepts meet."""

    context: Context
    where: Annotated[list[str] | None, Option(metavar="COLUMN=VALUE", help="Only documents with this metadata.")]
    search: Annotated[str | None, Option(help="Only documents with all of these words.")]
    topic: Annotated[str | None, Option(help="Only documents of the topic with this key or name.")]


@command(app)
def space(
    kb: Kb,
    output: Format,
    measure: Measure = None,
    min_count: MinCount = None,
    limit: Top = None,
    **choices: Unpack[Choices],
) -> None:
    """Export the whole concept space of a selection.

    Example: kbuild associations space --search ferry --format csv
    """
    print_rows(
        kb.associations.space(measure=measure, min_count=min_count, limit=limit, **choices),
        output,
        details=("concept_id", "associate_id"),
    )


@command(app)
def score(
    kb: Kb,
    output: Format,
    names: Annotated[list[str], Argument(help="Two or more concepts.")],
    measure: Measure = None,
    **choices: Unpack[Choices],
) -> None:
    """Score two concepts by relatedness and by every measure, or more by their joint PMI.

    Example: kbuild associations score VMI "Tern Ferries"
    """
    print_rows(kb.associations.score(*names, measure=measure, **choices), output)


@command(app)
def agreement(kb: Kb, output: Format, limit: Top = None, **choices: Unpack[Choices]) -> None:
    """Report how far the measures agree on these documents.

    Example: kbuild associations agreement
    """
    print_rows(kb.associations.agreement(limit=limit, **choices), output)
