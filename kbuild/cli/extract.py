"""extract."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.output import Format, print_rows

app = typer.Typer(no_args_is_help=True, help="Run one extractor alone, with no database.")


@app.command()
def triples(
    file: Annotated[Path, Argument(help="A file in any format that load reads.")],
    lines: Annotated[bool, Option("--lines", help="Take each line as one tokenised sentence.")] = False,
    model: Annotated[str | None, Option(help="A spaCy pipeline's name or folder.")] = None,
    kind: o.Kind = None,
    text_column: o.TextColumn = None,
    day_first: o.DayFirst = None,
    encoding: o.Encoding = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Print the triples of a file, in the sentences' own words and in normal form.

    Example: kbuild extract triples report.pdf --format tsv
    """
    with o.open_kb(kb) as base:
        reading = {"kind": kind, "text_column": text_column, "day_first": day_first, "encoding": encoding}
        print_rows(base.extract.triples(file, lines=lines, model=model, **reading), output)
