"""thread, experts, traffic, extract mail and extract log."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.output import Format, cell_text, print_rows
from kbuild.cli.terminal import harmless
from kbuild.records.rows import Rows

if TYPE_CHECKING:
    import polars as pl

app = typer.Typer()
extract_app = typer.Typer()
Files = Annotated[list[Path], Argument(help="Files or folders, gzipped or not.")]
_DEEPEST_INDENT = 10
_MANY_ROWS, _ROWS_AT_ONCE = 1_000, 100_000


@app.command()
def thread(
    message: Annotated[str | None, Argument(help="A Message-ID or part of a subject; else list the threads.")] = None,
    limit: o.Limit = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Show a thread of mail, each reply below what it answers.

    Example: kbuild thread "Cracked blade"
    """
    with o.open_kb(kb) as base:
        rows = base.thread(message, limit=limit, source=source, since=since, until=until)
    if message is None or output != Format.TABLE or not rows:
        print_rows(rows, output, details=("id",))
        return
    print(harmless(rows[0]["subject"]))
    for row in rows:
        indent = "  " * min(row["depth"], _DEEPEST_INDENT)
        time = f", {row['sent']:%Y-%m-%d %H:%M} UTC" if row["sent"] else ""
        print(harmless(f"\n{indent}{row['author'] or 'Unknown'}{time}"))
        for paragraph in filter(None, (row["text"] or "").split("\n")):
            print(harmless(f"{indent}| {paragraph}"))


@app.command()
def experts(
    name: o.Name,
    limit: o.Limit = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """List who knows most about a concept, by their mail.

    Example: kbuild experts "Skelder Deep"
    """
    with o.open_kb(kb) as base:
        print_rows(base.experts(name, limit=limit, source=source, since=since, until=until), output, details=("id",))


@app.command()
def traffic(
    person: Annotated[str | None, Argument(help="A correspondent's name or address; else all people.")] = None,
    unit: Annotated[str | None, Option(help="day, week, month, quarter or year; else what suits the span.")] = None,
    limit: o.Limit = None,
    since: o.Since = None,
    until: o.Until = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Count the messages sent and received over time, in mailboxes and logs.

    Example: kbuild traffic "Maren Tolliver" --unit week
    """
    with o.open_kb(kb) as base:
        print_rows(base.traffic(person, unit=unit, limit=limit, since=since, until=until), output)


@extract_app.command()
def mail(files: Files, output: o.Output = Format.TABLE, kb: o.Kb = None) -> None:
    """Print each distinct message with its real author, its parent and its author's own words.

    Example: kbuild extract mail examples/mail/brightwater.mbox --format tsv
    """
    details = ("name", "sender", "recipients", "answers", "thread", "list", "automatic", "text")
    with o.open_kb(kb) as base:
        print_rows(base.extract.mail(*files), output, details=details)


@extract_app.command()
def log(files: Files, year: o.Year = None, output: o.Output = Format.TABLE, kb: o.Kb = None) -> None:
    """Print each delivery in logs of Postfix or Amavis.

    Example: kbuild extract log examples/mail/mail.log
    """
    with o.open_kb(kb) as base:
        _print_frame(base.extract.log(*files, year=year), output)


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
            print(part.write_ndjson(), end="")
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
