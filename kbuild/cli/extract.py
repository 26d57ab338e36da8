"""extract."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, cell_text, json_text, print_rows
from kbuild.records.rows import Rows

if TYPE_CHECKING:
    import polars as pl


app = typer.Typer(name="extract", no_args_is_help=True, help="Run one extractor alone, with no database.")

Files = Annotated[list[Path], Argument(help="Files or folders, gzipped or not.")]
_MANY_ROWS, _ROWS_AT_ONCE = 1_000, 100_000


@command(app)
def triples(
    kb: Kb,
    output: Format,
    file: Annotated[Path, Argument(help="A file in any format that load reads.")],
    lines: Annotated[bool, Option("--lines", help="Take each line as one tokenised sentence.")] = False,
    model: Annotated[str | None, Option(help="A spaCy pipeline's name or folder.")] = None,
    kind: o.Kind = None,
    text_column: o.TextColumn = None,
    day_first: o.DayFirst = None,
    encoding: o.Encoding = None,
) -> None:
    """Print the triples of a file, in the sentences' own words and in normal form.

    Example: kbuild extract triples report.pdf --format tsv
    """
    reading = {"kind": kind, "text_column": text_column, "day_first": day_first, "encoding": encoding}
    print_rows(kb.extract.triples(file, lines=lines, model=model, **reading), output)


@command(app)
def mail(kb: Kb, output: Format, files: Files) -> None:
    """Print each distinct message with its real author, its parent and its author's own words.

    Example: kbuild extract mail examples/mail/brightwater.mbox --format tsv
    """
    details = ("name", "sender", "recipients", "answers", "thread", "list", "automatic", "text")
    print_rows(kb.extract.mail(*files), output, details=details)


@command(app)
def log(kb: Kb, output: Format, files: Files, year: o.Year = None) -> None:
    """Print each delivery in logs of Postfix or Amavis.

    Example: kbuild extract log examples/mail/mail.log
    """
    _print_frame(kb.extract.log(*files, year=year), output)


@command(app)
def code(
    kb: Kb,
    output: Format,
    folder: Annotated[Path, Argument(help="A folder of source code, or one file.")],
    encoding: o.Encoding = None,
) -> None:
    """Print the typed and weighted links between modules, classes and functions.

    Example: kbuild extract code examples/code --format tsv
    """
    gc.disable()  # the process ends soon, and tidying the symbol table would take a tenth of its time
    print_rows(kb.extract.code(folder, encoding=encoding), output, details=("definition",))
    gc.freeze()


def _print_frame(frame: "pl.DataFrame", output: Format) -> None:
    """Millions of rows cannot go through `print_rows`, so only the cells that may need guarding go its way."""
    import polars as pl

    if frame.height < _MANY_ROWS:
        print_rows(Rows(frame.columns, frame.iter_rows(named=True)), output)
        return
    for column in frame if output != Format.JSONL else ():
        unusual = column.filter(column.str.contains(r"^[-=+@ ]|[^ -~]")).unique()
        if unusual.len():
            frame = frame.with_columns(column.replace(unusual, [cell_text(text, output) for text in unusual]))
    if output == Format.TABLE:
        frame = pl.concat([pl.DataFrame({name: [name] for name in frame.columns}), frame.fill_null("")])
        frame = frame.select(
            pl.concat_str(pl.all().str.pad_end(pl.all().str.len_chars().quantile(0.99).cast(int)), separator="  ")
        )
    for number, part in enumerate(frame.iter_slices(_ROWS_AT_ONCE)):
        if output == Format.JSONL:
            print(json_text(part.write_ndjson()), end="")
        else:
            is_csv = output == Format.CSV
            header = number == 0 and output != Format.TABLE
            print(
                part.write_csv(
                    include_header=header,
                    separator="," if is_csv else "\t",
                    quote_style="necessary" if is_csv else "never",
                ),
                end="",
            )
