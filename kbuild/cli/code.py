"""code, and extract code."""

import gc
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.output import Format, print_rows

app = typer.Typer(no_args_is_help=True, help="Ask about source code. `show` gives the page of a class.")
extract_app = typer.Typer()
Name = Annotated[str, Argument(help="A class, module or function: its simple or qualified name, or its id.")]
_DETAILS = ("id", "path", "line")


@app.command()
def hierarchy(name: Name, limit: o.Limit = None, output: o.Output = Format.TABLE, kb: o.Kb = None) -> None:
    """List what a class extends and implements, and what extends and implements it.

    Example: kbuild code hierarchy Ferry
    """
    with o.open_kb(kb) as base:
        print_rows(base.code.hierarchy(name, limit=limit), output, details=_DETAILS)


@app.command()
def dependents(
    name: Name,
    depth: Annotated[int | None, Option(min=1, help="At most this many steps away.")] = None,
    limit: o.Limit = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """List what depends on a class, module or function, at any depth and nearest first.

    Example: kbuild code dependents Berth
    """
    with o.open_kb(kb) as base:
        print_rows(base.code.dependents(name, depth=depth, limit=limit), output, details=_DETAILS)


@app.command()
def cycles(
    name: Annotated[str | None, Argument(help="Only the cycle through this class or module.")] = None,
    limit: o.Limit = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """List the groups of classes and modules that all depend on each other, each with a shortest cycle.

    Example: kbuild code cycles
    """
    with o.open_kb(kb) as base:
        print_rows(base.code.cycles(name, limit=limit), output, details=("id", "members"))


@app.command()
def central(source: o.Source = None, limit: o.Limit = None, output: o.Output = Format.TABLE, kb: o.Kb = None) -> None:
    """List the classes and modules that the rest leans on most.

    Example: kbuild code central
    """
    with o.open_kb(kb) as base:
        print_rows(base.code.central(source=source, limit=limit), output, details=_DETAILS)


@app.command()
def about(
    name: o.Name, source: o.Source = None, limit: o.Limit = None, output: o.Output = Format.TABLE, kb: o.Kb = None
) -> None:
    """List the classes and modules that deal with a concept.

    Example: kbuild code about "electric ferry"
    """
    with o.open_kb(kb) as base:
        print_rows(base.code.about(name, source=source, limit=limit), output, details=_DETAILS)


@app.command()
def discussed(
    name: Name,
    limit: o.Limit = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """List who wrote of a class or module in mail.

    Example: kbuild code discussed Ferry
    """
    with o.open_kb(kb) as base:
        rows = base.code.discussed(name, limit=limit, source=source, since=since, until=until)
    print_rows(rows, output, details=_DETAILS)


@extract_app.command()
def code(
    folder: Annotated[Path, Argument(help="A folder of source code, or one file.")],
    encoding: o.Encoding = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Print the typed and weighted links between modules, classes and functions.

    Example: kbuild extract code examples/code --format tsv
    """
    gc.disable()  # the process ends soon, and tidying the symbol table would take a tenth of its time
    with o.open_kb(kb) as base:
        print_rows(base.extract.code(folder, encoding=encoding), output, details=("definition",))
    gc.freeze()
