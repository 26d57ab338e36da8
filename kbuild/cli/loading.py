"""load, remove and status."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, TypedDict, Unpack

import typer

from kbuild.cli import options as o
from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_fields, print_sections
from kbuild.cli.terminal import complain
from kbuild.errors import UnusableFileError
from kbuild.records.reports import Changes, LoadReport, Status
from kbuild.records.rows import ALL_ROWS, Rows

app = typer.Typer()
_SKIPPED_SHOWN = 20  # entries, or causes


class Reading(TypedDict):
    kind: o.Kind
    text_column: o.TextColumn
    title_column: o.TitleColumn
    id_column: o.IdColumn
    date_column: o.DateColumn
    day_first: o.DayFirst
    encoding: o.Encoding
    year: o.Year


@command(app)
def load(
    kb: Kb,
    paths: Annotated[list[Path] | None, typer.Argument(help="Files or folders to add as sources.")] = None,
    quick: Annotated[bool, typer.Option("--quick", help="No parser: terms and associations, in any language.")] = False,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Send the texts to this Dask scheduler for extraction.")
    ] = None,
    **reading: Unpack[Reading],
) -> None:
    """Add sources, and bring the graph up to date with all of them.

    Example: kbuild load examples
    """
    report = kb.load(*paths or (), quick=quick, cluster=cluster, **reading)
    _summarise(kb, report)
    given = {path.expanduser().resolve() for path in paths or ()}
    found = [row for row in report.status.sources if given & {Path(row["source"]), *Path(row["source"]).parents}]
    if found and not any(row["files"] for row in found):
        raise UnusableFileError(
            "Nothing there could be used. Mend what is listed and load again, or remove the source."
        )
    if report.changes.added:
        complain("Look at it with `kbuild explore`, `kbuild browser`, `kbuild search WORDS` or `kbuild show NAME`.")


@command(app)
def remove(
    kb: Kb,
    paths: Annotated[list[Path], typer.Argument(help="Sources, by path or name; or files and folders within one.")],
) -> None:
    """Take sources out, with all that came from them. Their files stay.

    Example: kbuild remove examples
    """
    _summarise(kb, kb.remove(*paths))


@command(app)
def status(kb: Kb, output: Format) -> None:
    """Tell whether the graph is complete, what it holds, and what was skipped and why.

    Example: kbuild status
    """
    state = kb.status()
    graph = {"complete": state.complete, **state.counts}
    if output == Format.TABLE:
        print_fields(graph, output)
        print_sections({"sources": state.sources, "learned": state.learned}, output)
        if state.skipped:
            print("\nSkipped", *_skipped_lines(kb, state), sep="\n")
    else:
        lists = {"sources": state.sources, "skipped": state.skipped, "learned": state.learned}
        print_sections({"graph": Rows(list(graph), [graph]), **lists}, output)
    if not state.complete:
        complain("The graph is incomplete. Unless a load is running, `kbuild load` finishes it.")
    _tell_stale(state)


def _tell_stale(state: Status) -> None:
    for row in state.learned:
        if row["stale"]:
            complain(
                f"The {row['result']} are stale: the graph has changed since. Run `kbuild {row['command']}` again."
            )


def describe(changes: Changes) -> str:
    if changes == Changes():
        return "Nothing changed."
    written = f"{changes.added:,} added, {changes.changed:,} changed, {changes.removed:,} removed."
    return f"Texts extracted: {changes.extracted:,}. Nodes and relationships: {written}"


def _summarise(kb: Kb, report: LoadReport) -> None:
    state = report.status
    print(describe(report.changes))
    counts = (f"{count:,} {name.removesuffix('s') if count == 1 else name}" for name, count in state.counts.items())
    print(f"The graph holds {', '.join(counts)}.")
    for source in state.sources:
        if source["missing"]:
            complain(f"{source['source']} is missing, so its documents were kept. `kbuild remove` takes them out.")
    _tell_stale(state)
    if state.skipped:
        for line in (f"Skipped ({len(state.skipped):,}):", *_skipped_lines(kb, state)):
            complain(line)


def _skipped_lines(kb: Kb, state: Status) -> Iterator[str]:
    """Each entry if there are few, else each cause."""
    if len(state.skipped) <= _SKIPPED_SHOWN:
        yield from (f"  {row['path']}: {row['cause']}" for row in state.skipped)
        return
    causes = kb.query("skipped-causes", limit=ALL_ROWS)
    for row in causes[:_SKIPPED_SHOWN]:
        if row["files"] == 1:
            yield f"  {row['examples'][0]}: {row['cause']}"
        else:
            suffixes = f"{', '.join(row['suffixes'])}; " if len(row["suffixes"]) > 1 else ""
            yield f"  {row['files']:,} files: {row['cause']}"
            yield f"      {suffixes}such as {row['examples'][0]}"
    rest = f"There are {len(causes):,} causes in all. " if len(causes) > _SKIPPED_SHOWN else ""
    yield f"  {rest}`kbuild status --format csv` lists every entry."
