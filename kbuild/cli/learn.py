"""learn and bridges."""

from typing import Annotated

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.output import Format, print_rows
from kbuild.cli.terminal import complain, harmless
from kbuild.records.topics import FITTED

app = typer.Typer()
learn_app = typer.Typer(no_args_is_help=True, help="Find structure in the graph, and add it.")
Group = Annotated[str, Argument(help="A group's key, such as people/2, or one of its members.")]


@learn_app.command()
def groups(
    of: Annotated[str | None, Option(help="Only people, items or code.")] = None,
    method: Annotated[str, Option(help="fitted, or neighbourhood for k-means on the neighbourhood matrix.")] = FITTED,
    depth: Annotated[int | None, Option(help="For neighbourhood: how many steps a row reaches; else 1.")] = None,
    count: Annotated[int | None, Option("--count", "-k", help="For neighbourhood: how many groups.")] = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Find the groups of people, linked items and code, and print their tree.

    Example: kbuild learn groups
    """
    with o.open_kb(kb) as base:
        tree = base.learn.groups(of=of, method=method, depth=depth, count=count)
    if output != Format.TABLE:
        print_rows(tree, output)
        return
    for row in tree:
        print(f"{'  ' * row['level']}{row['key']} ({row['size']:,})  {harmless(' '.join(row['name'].split()))}")
    complain("Look into a group with `kbuild drill down KEY`, or between two with `kbuild bridges KEY KEY`.")


@app.command()
def bridges(
    first: Group, second: Group, limit: o.Limit = None, output: o.Output = Format.TABLE, kb: o.Kb = None
) -> None:
    """List who or what has the most to do with both of two groups.

    Example: kbuild bridges people/1 people/2
    """
    with o.open_kb(kb) as base:
        print_rows(base.bridges(first, second, limit=limit), output, details=("id",))
