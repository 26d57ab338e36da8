"""learn: a command for each learner."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_rows
from kbuild.cli.taxonomy import Least
from kbuild.cli.terminal import complain
from kbuild.cli.topics import Count, Method, Of, print_tree
from kbuild.cli.types import Picture, print_overview
from kbuild.records.relations import WEIGHTED
from kbuild.records.taxonomy import LEAST_PROBABILITY
from kbuild.records.topics import FITTED
from kbuild.records.types import CHAINS, SWEEPS

app = typer.Typer(name="learn", no_args_is_help=True, help="Find structure in the graph, and add it.")


@command(app)
def topics(
    kb: Kb,
    output: Format,
    of: Of = None,
    count: Count = None,
    depth: Annotated[int | None, Option(help="How many levels; else 2, or with -k 1.")] = None,
    method: Method = None,
) -> None:
    """Find a tree of named topics, or fit it again around your edits, and print it.

    Example: kbuild learn topics
    """
    print_tree(kb.learn.topics(of=of, count=count, depth=depth, method=method), output)
    if output == Format.TABLE:
        complain("Look into a topic with `kbuild show KEY`, and shape the tree with `kbuild topics`.")


@command(app)
def groups(
    kb: Kb,
    output: Format,
    of: Annotated[str | None, Option(help="Only people, items or code.")] = None,
    method: Annotated[str, Option(help="fitted, or neighbourhood for k-means on the neighbourhood matrix.")] = FITTED,
    depth: Annotated[int | None, Option(help="For neighbourhood: how many steps a row reaches; else 1.")] = None,
    count: Annotated[int | None, Option("--count", "-k", help="For neighbourhood: how many groups.")] = None,
) -> None:
    """Find the groups of people, linked items and code, and print their tree.

    Example: kbuild learn groups
    """
    print_tree(kb.learn.groups(of=of, method=method, depth=depth, count=count), output)
    if output == Format.TABLE:
        complain("Look into a group with `kbuild drill down KEY`, or between two with `kbuild bridges KEY KEY`.")


@command(app)
def taxonomy(
    kb: Kb,
    output: Format,
    train: Annotated[
        str | None, Option(help='Your own table of hyponym, hypernym and perhaps label. It is remembered; "" forgets.')
    ] = None,
    alpha: Annotated[float | None, Option(help="The weight of the words between two terms; else estimated.")] = None,
    min_probability: Least = LEAST_PROBABILITY,
) -> None:
    """Find which concepts are kinds of which, and list the largest classes.

    Example: kbuild learn taxonomy
    """
    classes = kb.learn.taxonomy(train=train, alpha=alpha, min_probability=min_probability)
    print_rows(classes, output, details=("id",))
    if classes and output == Format.TABLE:
        complain("Follow the links with `kbuild drill down NAME`, or see why with `kbuild taxonomy links NAME`.")


@command(app)
def types(
    kb: Kb,
    output: Format,
    table: Annotated[Path | None, Argument(help="A table of triples: load it, and learn from it alone.")] = None,
    unobserved: Annotated[Path | None, Option(help="A table of triples that count as neither true nor false.")] = None,
    world: Annotated[str | None, Option(help="closed if a missing triple is false, or open; else by density.")] = None,
    chains: Annotated[int, Option(help="How many Markov chains to run.")] = CHAINS,
    sweeps: Annotated[int, Option(help="How many sweeps each chain makes.")] = SWEEPS,
    picture: Picture = None,
) -> None:
    """Find types of concepts and groups of like predicates in the facts.

    Example: kbuild learn types
    """
    rows = kb.learn.types(
        table, unobserved=unobserved or (), world=world, chains=chains, sweeps=sweeps, picture=picture
    )
    print_overview(rows, output)


@command(app)
def schema(
    kb: Kb,
    output: Format,
    paths: Annotated[
        list[Path] | None, Argument(help="brat or JSON Lines annotations; else the names in the loaded documents.")
    ] = None,
    window: Annotated[
        int | None, Option(help="Characters to add on each side of a span; else from the density.")
    ] = None,
    method: Annotated[str, Option(help="weighted, or documents to count each pair once a document.")] = WEIGHTED,
    by: Annotated[str | None, Option(help="Relate names by their kind (the default) or their class in IS_A.")] = None,
    encoding: o.Encoding = None,
) -> None:
    """Find which types of thing are related, and with what cardinality.

    Example: kbuild learn schema
    """
    print_rows(kb.learn.schema(*paths or (), window=window, method=method, by=by, encoding=encoding), output)


@command(app)
def summaries(
    kb: Kb,
    output: Format,
    file: Annotated[Path, Argument(help="A table with a text and its summary in each row.")],
    summary_column: Annotated[str | None, Option(help="The column of the summary.")] = None,
    text_column: o.TextColumn = None,
    day_first: o.DayFirst = None,
    encoding: o.Encoding = None,
) -> None:
    """Adapt the summariser to summaries of your own.

    Example: kbuild learn summaries abstracts.csv --summary-column abstract
    """
    reading = {"text_column": text_column, "day_first": day_first, "encoding": encoding}
    print_rows(kb.learn.summaries(file, summary_column=summary_column, **reading), output)


@command(app)
def languages(
    kb: Kb,
    output: Format,
    paths: Annotated[
        list[Path], Argument(help="A table with a column for each language, or a file of lines for each.")
    ],
    main: Annotated[str | None, Option(help="The language of keywords; else that of most documents.")] = None,
) -> None:
    """Learn from translations, so that search and topics work across languages.

    Example: kbuild learn languages translations.csv
    """
    print_rows(kb.learn.languages(*paths, main=main), output)
