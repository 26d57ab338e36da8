"""thread, experts and traffic."""

from typing import Annotated, Unpack

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_rows

app = typer.Typer()
_DEEPEST_INDENT = 10


@command(app)
def thread(
    kb: Kb,
    output: Format,
    message: Annotated[str | None, Argument(help="A Message-ID or part of a subject; else list the threads.")] = None,
    **filters: Unpack[o.Filters],
) -> None:
    """Show a thread of mail, each reply below what it answers.

    Example: kbuild thread "Cracked blade"
    """
    rows = kb.thread(message, **filters)
    if message is None or output != Format.TABLE or not rows:
        print_rows(rows, output, details=("id",))
        return
    print(rows[0]["subject"])
    for row in rows:
        indent = "  " * min(row["depth"], _DEEPEST_INDENT)
        time = f", {row['sent']:%Y-%m-%d %H:%M} UTC" if row["sent"] else ""
        print(f"\n{indent}{row['author'] or 'Unknown'}{time}")
        for paragraph in filter(None, (row["text"] or "").split("\n")):
            print(f"{indent}| {paragraph}")


@command(app)
def experts(kb: Kb, output: Format, name: o.Name, **filters: Unpack[o.Filters]) -> None:
    """List who knows most about a concept, by their mail.

    `kbuild query exchanges NAME` tells who writes to whom about it.

    Example: kbuild experts "Skelder Deep"
    """
    print_rows(kb.experts(name, **filters), output, details=("id",))


@command(app)
def traffic(
    kb: Kb,
    output: Format,
    person: Annotated[str | None, Argument(help="A correspondent's name or address; else all people.")] = None,
    unit: Annotated[str | None, Option(help="day, week, month, quarter or year; else what suits the span.")] = None,
    **filters: Unpack[o.Filters],
) -> None:
    """Count the messages sent and received over time, in mailboxes and logs.

    Example: kbuild traffic "Maren Tolliver" --unit week
    """
    print_rows(kb.traffic(person, unit=unit, **filters), output)
