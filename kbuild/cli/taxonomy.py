"""taxonomy."""

from pathlib import Path
from typing import Annotated, Unpack

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.commands import Kb, command
from kbuild.cli.loading import describe
from kbuild.cli.output import Format, print_rows
from kbuild.records.taxonomy import LEAST_PROBABILITY, SAMPLE

app = typer.Typer(name="taxonomy", no_args_is_help=True, help="Look at, correct and measure the is-a links.")
Hyponym = Annotated[str, Argument(help="The narrower concept.")]
Hypernym = Annotated[str, Argument(help="The broader concept.")]
Least = Annotated[float, Option(help="The learner accepts a link from this probability on.")]


@command(app)
def links(
    kb: Kb,
    output: Format,
    name: Annotated[str | None, Argument(help="Only the links at this concept.")] = None,
    **filters: Unpack[o.Filters],
) -> None:
    """List is-a links with their evidence, likeliest first.

    Example: kbuild taxonomy links ferry
    """
    print_rows(kb.taxonomy.links(name, **filters), output, details=("hyponym_id", "hypernym_id"))


@command(app)
def accept(kb: Kb, hyponym: Hyponym, hypernym: Hypernym) -> None:
    """Say that one concept is a kind of another, for good.

    Example: kbuild taxonomy accept ferry vessel
    """
    print(describe(kb.taxonomy.accept(hyponym, hypernym)))


@command(app)
def reject(kb: Kb, hyponym: Hyponym, hypernym: Hypernym) -> None:
    """Say that one concept is no kind of another, for good.

    Example: kbuild taxonomy reject "wind farm" farm
    """
    print(describe(kb.taxonomy.reject(hyponym, hypernym)))


@command(app)
def candidates(kb: Kb, output: Format, limit: Annotated[int, Option(min=0, help="How many pairs.")] = SAMPLE) -> None:
    """Print a random sample of candidate pairs to label with 1 or 0.

    Example: kbuild taxonomy candidates --format csv
    """
    print_rows(kb.taxonomy.candidates(limit=limit), output)


@command(app)
def score(
    kb: Kb, output: Format, file: Annotated[Path, Argument(help="A table with the columns hyponym and hypernym.")]
) -> None:
    """Give each pair of a table its probability. The terms need not be concepts.

    Example: kbuild taxonomy score pairs.csv
    """
    print_rows(kb.taxonomy.score(file), output)


@command(app)
def agreement(
    kb: Kb,
    output: Format,
    files: Annotated[list[Path], Argument(help="Labelled copies of the candidates, one for each person.")],
    min_probability: Least = LEAST_PROBABILITY,
) -> None:
    """Report Cohen's kappa, multi-pi, precision and recall from label files.

    Example: kbuild taxonomy agreement first.csv second.csv third.csv
    """
    print_rows(kb.taxonomy.agreement(*files, min_probability=min_probability), output)
