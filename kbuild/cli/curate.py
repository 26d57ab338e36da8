"""curate."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.loading import describe
from kbuild.cli.output import Format, print_rows

app = typer.Typer(no_args_is_help=True, help="Correct the concepts and correspondents, for good.")
Names = Annotated[list[str], Argument(help="Names, in any letter case.")]


@app.command()
def same(names: Names, kb: o.Kb = None) -> None:
    """Make the names one concept, or the addresses one correspondent, called by the first.

    Example: kbuild curate same "Acme" "Acme Tools"
    """
    with o.open_kb(kb) as base:
        print(describe(base.curate.same(*names)))


@app.command()
def different(names: Names, kb: o.Kb = None) -> None:
    """Keep the names apart.

    Example: kbuild curate different "Acme" "Acme Tools"
    """
    with o.open_kb(kb) as base:
        print(describe(base.curate.different(*names)))


@app.command()
def ignore(names: Names, kb: o.Kb = None) -> None:
    """Keep the names out of the graph.

    Example: kbuild curate ignore "annual report"
    """
    with o.open_kb(kb) as base:
        print(describe(base.curate.ignore(*names)))


@app.command()
def name(
    names: Annotated[list[str] | None, Argument(help="Names to add.")] = None,
    file: Annotated[Path | None, Option(exists=True, dir_okay=False, help="A text file of names, one a line.")] = None,
    kind: Annotated[str | None, Option(help="person, organization, place, event, product, other or term.")] = None,
    kb: o.Kb = None,
) -> None:
    """Add to your own list of names, which are concepts wherever a text has them.

    Example: kbuild curate name "Project Lantern" --kind product
    """
    with o.open_kb(kb) as base:
        print(describe(base.curate.name(*names or (), file=file, kind=kind)))


@app.command()
def mark(
    role: Annotated[str, Argument(help="person, list or robot for addresses; internal or external for domains.")],
    names: Annotated[list[str], Argument(help="Addresses or domains.")],
    kb: o.Kb = None,
) -> None:
    """Say what kind of correspondent an address is, or which domains are your own.

    Example: kbuild curate mark internal brightwater.example
    """
    with o.open_kb(kb) as base:
        print(describe(base.curate.mark(role, *names)))


@app.command()
def undo(names: Names, kb: o.Kb = None) -> None:
    """Take back every correction that holds all of the names.

    Example: kbuild curate undo "annual report"
    """
    with o.open_kb(kb) as base:
        print(describe(base.curate.undo(*names)))


@app.command("list")
def list_corrections(output: o.Output = Format.TABLE, kb: o.Kb = None) -> None:
    """List the corrections in force.

    Example: kbuild curate list
    """
    with o.open_kb(kb) as base:
        print_rows(base.curate.list(), output)
