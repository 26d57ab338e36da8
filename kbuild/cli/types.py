"""types and match."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_rows, print_sections
from kbuild.cli.terminal import complain
from kbuild.records.rows import Rows

app = typer.Typer()
Picture = Annotated[Path | None, Option(help="Draw the block matrix to this .png or .svg file.")]
_PREDICATES_SHOWN = 8


@command(app)
def types(
    kb: Kb,
    output: Format,
    name: Annotated[str | None, Argument(help="A key, such as types/2 or relations/1, or a concept.")] = None,
    picture: Picture = None,
    limit: o.Limit = None,
) -> None:
    """List the learned types and groups of predicates, or the members of one.

    Example: kbuild types "Tern Ferries"
    """
    rows = kb.types(name, picture=picture, limit=limit)
    if name is None:
        print_overview(rows, output)
    else:
        print_rows(rows, output, details=("id",))


@command(app)
def match(
    kb: Kb,
    output: Format,
    subject: Annotated[str | None, Option(help="The concept that acts.")] = None,
    predicate: Annotated[str | None, Option(help="As `kbuild facts` prints it.")] = None,
    object: Annotated[str | None, Option(help="The concept acted on.")] = None,
    triples: Annotated[Path | None, Option(help="A table of whole triples to score instead.")] = None,
    limit: o.Limit = None,
) -> None:
    """Predict the missing part of a triple from the learned types. Predictions are guesses, and are never stored.

    Example: kbuild match --subject "Brightwater Energy" --object "Tern Ferries"
    """
    print_rows(kb.match(subject=subject, predicate=predicate, object=object, triples=triples, limit=limit), output)


def print_overview(rows: Rows, output: Format) -> None:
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
