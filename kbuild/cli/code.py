"""code."""

from typing import Annotated, Unpack

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_rows

app = typer.Typer(name="code", no_args_is_help=True, help="Ask about source code. `show` gives the page of a class.")
Name = Annotated[str, Argument(help="A class, module or function: its simple or qualified name, or its id.")]
Source = Annotated[str | None, Option(help="Only code of the source with this name or path.")]
_DETAILS = ("id", "path", "line")


@command(app)
def hierarchy(kb: Kb, output: Format, name: Name, limit: o.Limit = None, source: Source = None) -> None:
    """List what a class extends and implements, and what extends and implements it.

    Example: kbuild code hierarchy Ferry
    """
    print_rows(kb.code.hierarchy(name, source=source, limit=limit), output, details=_DETAILS)


@command(app)
def dependents(
    kb: Kb,
    output: Format,
    name: Name,
    depth: Annotated[int | None, Option(min=1, help="At most this many steps away.")] = None,
    limit: o.Limit = None,
    source: Source = None,
) -> None:
    """List what depends on a class, module or function, at any depth and nearest first.

    Example: kbuild code dependents Berth
    """
    print_rows(kb.code.dependents(name, depth=depth, source=source, limit=limit), output, details=_DETAILS)


@command(app)
def cycles(
    kb: Kb,
    output: Format,
    name: Annotated[str | None, Argument(help="Only the cycle through this class or module.")] = None,
    limit: o.Limit = None,
    source: Source = None,
) -> None:
    """List the groups of classes and modules that all depend on each other, each with a shortest cycle.

    Example: kbuild code cycles
    """
    print_rows(kb.code.cycles(name, source=source, limit=limit), output, details=("id", "members"))


@command(app)
def central(kb: Kb, output: Format, source: Source = None, limit: o.Limit = None) -> None:
    """List the classes and modules that the rest leans on most.

    Example: kbuild code central
    """
    print_rows(kb.code.central(source=source, limit=limit), output, details=_DETAILS)


@command(app)
def about(kb: Kb, output: Format, name: o.Name, source: Source = None, limit: o.Limit = None) -> None:
    """List the classes and modules that deal with a concept.

    Example: kbuild code about "electric ferry"
    """
    print_rows(kb.code.about(name, source=source, limit=limit), output, details=_DETAILS)


@command(app)
def discussed(kb: Kb, output: Format, name: Name, **filters: Unpack[o.Filters]) -> None:
    """List who wrote of a class or module in mail.

    Example: kbuild code discussed Ferry
    """
    print_rows(kb.code.discussed(name, **filters), output, details=_DETAILS)
