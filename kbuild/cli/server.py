"""browser and connect."""

import threading
from typing import Annotated

import typer
from typer import Argument, Option

from kbuild.cli.commands import Kb, command
from kbuild.cli.terminal import complain
from kbuild.errors import UsageError

app = typer.Typer()


@command(app)
def browser(
    kb: Kb, open: Annotated[bool, Option("--open/--no-open", help="Open the address in your web browser.")] = True
) -> None:
    """Open Neo4j Browser on the graph, with kbuild's style and starter queries.

    Example: kbuild browser
    """
    link = kb.browser(open=open)
    print(link.url, flush=True)
    if link.password:
        print(f"Paste this password and press Enter: {link.password}")
    else:
        complain(f"Sign in with the password of {link.user}. The page is served until you press Ctrl-C.")
        threading.Event().wait()


@command(app)
def connect(
    kb: Kb,
    uri: Annotated[str | None, Argument(help="Such as neo4j://localhost:7687 or neo4j+s://HOST.")] = None,
    user: Annotated[str, Option(envvar="NEO4J_USERNAME", help="The account on that server.")] = "neo4j",
    database: Annotated[str | None, Option(help="If not the account's home database.")] = None,
    private: Annotated[bool, Option("--private", help="Go back to the private server.")] = False,
) -> None:
    """Use your own Neo4j server. Its password comes from $NEO4J_PASSWORD, and is never stored.

    Example: kbuild connect neo4j://localhost:7687
    """
    if private == bool(uri):
        raise UsageError("Give either the server's address or --private.")
    kb.connect(uri, user=user, database=database)
    print(
        f"The knowledge base now uses {uri or 'its private server'}. `kbuild load` brings the graph there up to date."
    )
