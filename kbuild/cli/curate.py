"""curate."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kbuild.cli.commands import Kb, command
from kbuild.cli.loading import describe
from kbuild.cli.output import Format, print_rows

app = typer.Typer(name="curate", no_args_is_help=True, help="Correct the concepts and correspondents, for good.")
Names = Annotated[list[str], Argument(help="Names, in any letter case.")]


@command(app)
def same(kb: Kb, names: Names) -> None:
    """Make the names one concept, or the addresses one correspondent, called by the first.

    Example: kbuild curate same "Acme" "Acme Tools"
    """
    print(describe(kb.curate.same(*names)))


@command(app)
def different(kb: Kb, names: Names) -> None:
    """Keep the names apart.

    Example: kbuild curate different "Acme" "Acme Tools"
    """
    print(describe(kb.curate.different(*names)))


@command(app)
def ignore(kb: Kb, names: Names) -> None:
    """Keep the names out of the graph.

    Example: kbuild curate ignore "annual report"
    """
    print(describe(kb.curate.ignore(*names)))


@command(app)
def name(
    kb: Kb,
    names: Annotated[list[str] | None, Argument(help="Names to add.")] = None,
    file: Annotated[Path | None, Option(exists=True, dir_okay=False, help="A text file of names, one a line.")] = None,
    kind: Annotated[str | None, Option(help="person, organization, place, event, product, other or term.")] = None,
) -> None:
    """Add to your own list of names, which are concepts wherever a text has them.

    Example: kbuild curate name "Project Lantern" --kind product
    """
    print(describe(kb.curate.name(*names or (), file=file, kind=kind)))


@command(app)
def mark(
    kb: Kb,
    role: Annotated[str, Argument(help="person, list or robot for addresses; internal or external for domains.")],
    names: Annotated[list[str], Argument(help="Addresses or domains.")],
) -> None:
    """Say what kind of correspondent an address is, or which domains are your own.

    Example: kbuild curate mark internal brightwater.example
    """
    print(describe(kb.curate.mark(role, *names)))


@command(app)
def undo(kb: Kb, names: Names) -> None:
    """Take back every correction that holds all of the names.

    Example: kbuild curate undo "annual report"
    """
    print(describe(kb.curate.undo(*names)))


@command(app, "list")
def list_corrections(kb: Kb, output: Format) -> None:
    """List the corrections in force.

    Example: kbuild curate list
    """
    print_rows(kb.curate.list(), output)
