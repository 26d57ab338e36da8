"""db."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer
from typer import Argument

from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_fields
from kbuild.cli.terminal import complain

app = typer.Typer(
    name="db", no_args_is_help=True, help="Start, stop or describe the server; dump and restore everything."
)


@command(app)
def start(kb: Kb) -> None:
    """Start the private server. Other commands do so themselves.

    Example: kbuild db start
    """
    print(f"Neo4j is running at {kb.db.start().uri}. `kbuild db info` tells how to sign in.")


@command(app)
def stop(kb: Kb) -> None:
    """Stop the private server.

    Example: kbuild db stop
    """
    print("Neo4j has stopped." if kb.db.stop() else "No private Neo4j was running.")


@command(app)
def info(kb: Kb, output: Format) -> None:
    """Give what an application needs to connect.

    Example: kbuild db info --format jsonl
    """
    server = kb.db.info()
    print_fields(msgspec.structs.asdict(server), output)
    if server.private and not server.running:
        complain("The server is stopped, so it has no address. `kbuild db start` starts it.")


@command(app)
def dump(kb: Kb, file: Annotated[Path, Argument(help="A new zip file.")]) -> None:
    """Write the whole knowledge base, without passwords, to one file.

    Example: kbuild db dump backup.zip
    """
    print(f"Wrote {kb.db.dump(file)}. It holds the text of your documents, so keep it as private as they are.")


@command(app)
def restore(kb: Kb, file: Annotated[Path, Argument(help="From `kbuild db dump`.")]) -> None:
    """Make a knowledge base from a dump, in a new or empty folder.

    Example: kbuild db restore backup.zip --kb copy
    """
    kb.db.restore(file)
    print(f"Restored to {kb.location}. `kbuild status` tells what it holds.")
