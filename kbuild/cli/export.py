"""export."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kbuild.cli.commands import Kb, command
from kbuild.cli.terminal import complain
from kbuild.records.rdf import BASE, EXPORT_KINDS, PARTS

app = typer.Typer()


@command(app)
def export(
    kb: Kb,
    path: Annotated[Path, Argument(help="The file to write; its suffix tells the format. A folder for CSV tables.")],
    kind: Annotated[str | None, Option("--as", "--format", help=f"One of {', '.join(EXPORT_KINDS)}.")] = None,
    only: Annotated[
        list[str] | None, Option(help=f"For RDF, some of {', '.join(PARTS)}. For the others, labels and types.")
    ] = None,
    base: Annotated[str, Option(help="How the IRIs of kbuild's own nodes begin.")] = BASE,
    force: Annotated[bool, Option("--force", help="Replace what is there.")] = False,
) -> None:
    """Write the graph as RDF (SKOS, OWL and PROV), GraphML or CSV.

    Example: kbuild export graph.ttl
    """
    counts = kb.export(path, kind=kind, only=only or (), base=base, force=force)
    complain(f"Wrote {' and '.join(f'{count:,} {name}' for name, count in counts.items())} to {path}.")
