"""learn types, types and match."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.output import Format, print_rows, print_sections
from kbuild.cli.terminal import complain
from kbuild.records.rows import Rows
from kbuild.records.types import CHAINS, SWEEPS

app = typer.Typer()
learn_app = typer.Typer()
Picture = Annotated[Path | None, Option(help="Draw the block matrix into this PNG file.")]
_PREDICATES_SHOWN = 8


@learn_app.command("types")
def learn_types(
    table: Annotated[Path | None, Argument(help="A table of triples: load it, and learn from it alone.")] = None,
    unobserved: Annotated[Path | None, Option(help="A table of triples that count as neither true nor false.")] = None,
    world: Annotated[str | None, Option(help="closed if a missing triple is false, or open; else by density.")] = None,
    chains: Annotated[int, Option(help="How many Markov chains to run.")] = CHAINS,
    sweeps: Annotated[int, Option(help="How many sweeps each chain makes.")] = SWEEPS,
    picture: Picture = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Find types of concepts and groups of like predicates in the facts.

    Example: kbuild learn types
    """
    with o.open_kb(kb) as base:
        rows = base.learn.types(
            table, unobserved=unobserved or (), world=world, chains=chains, sweeps=sweeps, picture=picture
        )
    _print_overview(rows, output)


@app.command()
def types(
    name: Annotated[str | None, Argument(help="A key, such as types/2 or relations/1, or a concept.")] = None,
    picture: Picture = None,
    limit: o.Limit = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """List the learned types and groups of predicates, or the members of one.

    Example: kbuild types "Tern Ferries"
    """
    with o.open_kb(kb) as base:
        rows = base.types(name, picture=picture, limit=limit)
    if name is None:
        _print_overview(rows, output)
    else:
        print_rows(rows, output, details=("id",))


@app.command()
def match(
    subject: Annotated[str | None, Option(help="The concept that acts.")] = None,
    predicate: Annotated[str | None, Option(help="As `kbuild facts` prints it.")] = None,
    object: Annotated[str | None, Option(help="The concept acted on.")] = None,
    triples: Annotated[Path | None, Option(help="A table of whole triples to score instead.")] = None,
    limit: o.Limit = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Predict the missing part of a triple from the learned types. Predictions are guesses, and are never stored.

    Example: kbuild match --subject "Brightwater Energy" --object "Tern Ferries"
    """
    with o.open_kb(kb) as base:
        print_rows(
            base.match(subject=subject, predicate=predicate, object=object, triples=triples, limit=limit), output
        )


def _print_overview(rows: Rows, output: Format) -> None:
    if output != Format.TABLE:
        print_rows(rows, output)
        return
    relations = [{**row, "predicates": row["predicates"][:_PREDICATES_SHOWN]} for row in rows if row["predicates"]]
    sections = {
        "types": Rows(("key", "name", "size", "roles"), (row for row in rows if not row["predicates"])),
        "groups of predicates": Rows(("key", "predicates", "size", "facts"), relations),
    }
    print_sections(sections, output)
    complain("Go on with `kbuild types KEY`, `types --picture FILE.png`, `facts --like PREDICATE` or `match`.")
