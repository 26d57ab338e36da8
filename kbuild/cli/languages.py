"""learn languages, and languages."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.output import Format, print_rows

app = typer.Typer(no_args_is_help=True, help="Look into the space that `learn languages` fitted.")
learn_app = typer.Typer()


@learn_app.command()
def languages(
    paths: Annotated[
        list[Path], Argument(help="A table with a column for each language, or a file of lines for each.")
    ],
    main: Annotated[str | None, Option(help="The language of keywords; else that of most documents.")] = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Learn from translations, so that search and topics work across languages.

    Example: kbuild learn languages translations.csv
    """
    with o.open_kb(kb) as base:
        print_rows(base.learn.languages(*paths, main=main), output)


@app.command()
def show(limit: o.Limit = None, output: o.Output = Format.TABLE, kb: o.Kb = None) -> None:
    """List the leading dimensions, each with its words in every language.

    Example: kbuild languages show --limit 30
    """
    with o.open_kb(kb) as base:
        print_rows(base.languages.show(limit=limit), output)


@app.command()
def words(
    text: Annotated[str, Argument(help="In any of the languages.")], output: o.Output = Format.TABLE, kb: o.Kb = None
) -> None:
    """Tell what each word stands for in the main language.

    Example: kbuild languages words "Hafen Fähre"
    """
    with o.open_kb(kb) as base:
        print_rows(base.languages.words(text), output)
