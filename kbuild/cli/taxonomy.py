"""learn taxonomy, and taxonomy."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.learn import learn_app
from kbuild.cli.loading import describe
from kbuild.cli.output import Format, print_rows
from kbuild.cli.terminal import complain
from kbuild.records.taxonomy import LEAST_PROBABILITY, SAMPLE

app = typer.Typer(no_args_is_help=True, help="Look at, correct and measure the is-a links.")
Hyponym = Annotated[str, Argument(help="The narrower concept.")]
Hypernym = Annotated[str, Argument(help="The broader concept.")]
Least = Annotated[float, Option(help="The learner accepts a link from this probability on.")]


@learn_app.command()
def taxonomy(
    train: Annotated[
        str | None, Option(help='Your own table of hyponym, hypernym and perhaps label. It is remembered; "" forgets.')
    ] = None,
    alpha: Annotated[float | None, Option(help="The weight of the words between two terms; else estimated.")] = None,
    min_probability: Least = LEAST_PROBABILITY,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Find which concepts are kinds of which, and list the largest classes.

    Example: kbuild learn taxonomy
    """
    with o.open_kb(kb) as base:
        classes = base.learn.taxonomy(train=train, alpha=alpha, min_probability=min_probability)
    print_rows(classes, output, details=("id",))
    if classes and output == Format.TABLE:
        complain("Follow the links with `kbuild drill down NAME`, or see why with `kbuild taxonomy links NAME`.")


@app.command()
def links(
    name: Annotated[str | None, Argument(help="Only the links at this concept.")] = None,
    limit: o.Limit = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """List is-a links with their evidence, likeliest first.

    Example: kbuild taxonomy links ferry
    """
    with o.open_kb(kb) as base:
        rows = base.taxonomy.links(name, limit=limit, source=source, since=since, until=until)
    print_rows(rows, output, details=("hyponym_id", "hypernym_id"))


@app.command()
def accept(hyponym: Hyponym, hypernym: Hypernym, kb: o.Kb = None) -> None:
    """Say that one concept is a kind of another, for good.

    Example: kbuild taxonomy accept ferry vessel
    """
    with o.open_kb(kb) as base:
        print(describe(base.taxonomy.accept(hyponym, hypernym)))


@app.command()
def reject(hyponym: Hyponym, hypernym: Hypernym, kb: o.Kb = None) -> None:
    """Say that one concept is no kind of another, for good.

    Example: kbuild taxonomy reject "wind farm" farm
    """
    with o.open_kb(kb) as base:
        print(describe(base.taxonomy.reject(hyponym, hypernym)))


@app.command()
def candidates(
    limit: Annotated[int, Option(min=0, help="How many pairs.")] = SAMPLE,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Print a random sample of candidate pairs to label with 1 or 0.

    Example: kbuild taxonomy candidates --format csv
    """
    with o.open_kb(kb) as base:
        print_rows(base.taxonomy.candidates(limit=limit), output)


@app.command()
def score(
    file: Annotated[Path, Argument(help="A table with the columns hyponym and hypernym.")],
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Give each pair of a table its probability. The terms need not be concepts.

    Example: kbuild taxonomy score pairs.csv
    """
    with o.open_kb(kb) as base:
        print_rows(base.taxonomy.score(file), output)


@app.command()
def agreement(
    files: Annotated[list[Path], Argument(help="Labelled copies of the candidates, one for each person.")],
    min_probability: Least = LEAST_PROBABILITY,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Report Cohen's kappa, multi-pi, precision and recall from label files.

    Example: kbuild taxonomy agreement first.csv second.csv third.csv
    """
    with o.open_kb(kb) as base:
        print_rows(base.taxonomy.agreement(*files, min_probability=min_probability), output)
