"""browser, connect and db."""

import threading
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.output import Format, print_fields
from kbuild.cli.terminal import complain
from kbuild.errors import UsageError

app = typer.Typer()
db_app = typer.Typer(no_args_is_help=True, help="Start, stop or describe the server; dump and restore everything.")


@app.command()
def browser(
    open: Annotated[bool, Option("--open/--no-open", help="Open the address in your web browser.")] = True,
    kb: o.Kb = None,
) -> None:
    """Open Neo4j Browser on the graph, with kbuild's style and starter queries.

    Example: kbuild browser
    """
    with o.open_kb(kb) as base:
        link = base.browser(open=open)
        print(link.url, flush=True)
        if link.password:
            print(f"Paste this password and press Enter: {link.password}")
        else:
            complain(f"Sign in with the password of {link.user}. The page is served until you press Ctrl-C.")
            threading.Event().wait()


@app.command()
def connect(
    uri: Annotated[str | None, Argument(help="Such as neo4j://localhost:7687 or neo4j+s://HOST.")] = None,
    user: Annotated[str, Option(envvar="NEO4J_USERNAME", help="The account on that server.")] = "neo4j",
    database: Annotated[str | None, Option(help="If not the account's home database.")] = None,
    private: Annotated[bool, Option("--private", help="Go back to the private server.")] = False,
    kb: o.Kb = None,
) -> None:
    """Use your own Neo4j server. Its password comes from $NEO4J_PASSWORD, and is never stored.

    Example: kbuild connect neo4j://localhost:7687
    """
    if private == bool(uri):
        raise UsageError("Give either the server's address or --private.")
    with o.open_kb(kb) as base:
        base.connect(uri, user=user, database=database)
    print(
        f"The knowledge base now uses {uri or 'its private server'}. `kbuild load` brings the graph there up to date."
    )


@db_app.command()
def start(kb: o.Kb = None) -> None:
    """Start the private server. Other commands do so themselves.

    Example: kbuild db start
    """
    with o.open_kb(kb) as base:
        print(f"Neo4j is running at {base.db.start().uri}. `kbuild db info` tells how to sign in.")


@db_app.command()
def stop(kb: o.Kb = None) -> None:
    """Stop the private server.

    Example: kbuild db stop
    """
    with o.open_kb(kb) as base:
        print("Neo4j has stopped." if base.db.stop() else "No private Neo4j was running.")


@db_app.command()
def info(output: o.Output = Format.TABLE, kb: o.Kb = None) -> None:
    """Give what an application needs to connect.

    Example: kbuild db info --format jsonl
    """
    with o.open_kb(kb) as base:
        server = base.db.info()
    print_fields(msgspec.structs.asdict(server), output)
    if server.private and not server.running:
        complain("The server is stopped, so it has no address. `kbuild db start` starts it.")


@db_app.command()
def dump(file: Annotated[Path, Argument(help="A new zip file.")], kb: o.Kb = None) -> None:
    """Write the whole knowledge base, without passwords, to one file.

    Example: kbuild db dump backup.zip
    """
    with o.open_kb(kb) as base:
        print(f"Wrote {base.db.dump(file)}. It holds the text of your documents, so keep it as private as they are.")


@db_app.command()
def restore(file: Annotated[Path, Argument(help="From `kbuild db dump`.")], kb: o.Kb = None) -> None:
    """Make a knowledge base from a dump, in a new or empty folder.

    Example: kbuild db restore backup.zip --kb copy
    """
    with o.open_kb(kb) as base:
        base.db.restore(file)
        print(f"Restored to {base.location}. `kbuild status` tells what it holds.")
