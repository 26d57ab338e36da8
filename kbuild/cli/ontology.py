"""learn schema and export."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.output import Format, print_rows
from kbuild.cli.terminal import complain
from kbuild.records.rdf import BASE, EXPORT_KINDS, PARTS
from kbuild.records.relations import WEIGHTED

app = typer.Typer()
learn_app = typer.Typer()


@learn_app.command()
def schema(
    paths: Annotated[
        list[Path] | None, Argument(help="brat or JSON Lines annotations; else the names in the loaded documents.")
    ] = None,
    window: Annotated[
        int | None, Option(help="Characters to add on each side of a span; else from the density.")
    ] = None,
    method: Annotated[str, Option(help="weighted, or documents to count each pair once a document.")] = WEIGHTED,
    by: Annotated[str | None, Option(help="Relate names by their kind (the default) or their class in IS_A.")] = None,
    encoding: o.Encoding = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Find which types of thing are related, and with what cardinality.

    Example: kbuild learn schema
    """
    with o.open_kb(kb) as base:
        print_rows(base.learn.schema(*paths or (), window=window, method=method, by=by, encoding=encoding), output)


@app.command()
def export(
    path: Annotated[Path, Argument(help="The file to write; its suffix tells the format. A folder for CSV tables.")],
    kind: Annotated[str | None, Option("--as", "--format", help=f"One of {', '.join(EXPORT_KINDS)}.")] = None,
    only: Annotated[
        list[str] | None, Option(help=f"For RDF, some of {', '.join(PARTS)}. For the others, labels and types.")
    ] = None,
    base: Annotated[str, Option(help="How the IRIs of kbuild's own nodes begin.")] = BASE,
    force: Annotated[bool, Option("--force", help="Replace what is there.")] = False,
    kb: o.Kb = None,
) -> None:
    """Write the graph as RDF (SKOS, OWL and PROV), GraphML or CSV.

    Example: kbuild export graph.ttl
    """
    with o.open_kb(kb) as opened:
        counts = opened.export(path, kind=kind, only=only or (), base=base, force=force)
    complain(f"Wrote {' and '.join(f'{count:,} {name}' for name, count in counts.items())} to {path}.")
