"""languages."""

from typing import Annotated

import typer
from typer import Argument

from kbuild.cli import options as o
from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_rows

app = typer.Typer(name="languages", no_args_is_help=True, help="Look into the space that `learn languages` fitted.")


@command(app)
def show(kb: Kb, output: Format, limit: o.Limit = None) -> None:
    """List the leading dimensions, each with its words in every language.

    Example: kbuild languages show --limit 30
    """
    print_rows(kb.languages.show(limit=limit), output)


@command(app)
def words(kb: Kb, output: Format, text: Annotated[str, Argument(help="In any of the languages.")]) -> None:
    """Tell what each word stands for in the main language.

    Example: kbuild languages words "Hafen Fähre"
    """
    print_rows(kb.languages.words(text), output)
