"""explore."""

from typing import Annotated

import typer
from typer import Option

from kbuild.cli.commands import Kb, command
from kbuild.cli.terminal import complain
from kbuild.errors import KbuildError

app = typer.Typer()


@command(app)
def explore(
    kb: Kb,
    open: Annotated[bool, Option("--open/--no-open", help="Open the address in your web browser.")] = True,
    port: Annotated[int | None, Option(help="The port on 127.0.0.1; else a free one.")] = None,
) -> None:
    """Browse, search and correct the knowledge base on a local page, without Cypher.

    Example: kbuild explore
    """
    page = kb.explore(open=open, port=port)
    print(page.url, flush=True)
    complain("The page is served until you press Ctrl-C. Its address holds the key to it, so keep it to yourself.")
    page.wait()
    raise KbuildError("The page's server has ended. Run `kbuild explore` again.")
