"""learn topics, and looking at and editing the tree."""

from typing import Annotated

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.output import Format, print_rows
from kbuild.cli.terminal import complain, harmless
from kbuild.records.items import ITEM_KINDS
from kbuild.records.ontology import TOPIC_METHODS
from kbuild.records.rows import Rows

app = typer.Typer(no_args_is_help=True, help="Look at the topics, and shape them. Your edits outlive loads and refits.")
learn_app = typer.Typer()

_TOPIC = "A topic: its key, such as 2.1 or classes/3; its name; or its id."
Topic = Annotated[str, Argument(help=_TOPIC)]
AnyTopic = Annotated[str | None, Argument(help=f"{_TOPIC} Else the root.")]
Under = Annotated[str | None, Option(help="The parent topic; else the root.")]
Of = Annotated[str | None, Option(help=f"The kind of item: {', '.join(ITEM_KINDS)}.")]
Count = Annotated[int | None, Option("--count", "-k", help="How many subtopics; else as many as fit.")]
Method = Annotated[str | None, Option(help=f"One of {', '.join(TOPIC_METHODS)}; else the first.")]
_ITEMS = "Items, each by its title, its id in a table, its address or its node's id."


def print_tree(tree: Rows, output: Format) -> None:
    if output != Format.TABLE:
        print_rows(tree, output)
        return
    top = min((row["level"] for row in tree), default=0)
    for row in tree:
        print(harmless(f"{'  ' * (row['level'] - top)}{row['key']} ({row['size']:,})  {row['name']}"))


@learn_app.command()
def topics(
    of: Of = None,
    count: Count = None,
    depth: Annotated[int | None, Option(help="How many levels; else 2, or with -k 1.")] = None,
    method: Method = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Find a tree of named topics, or fit it again around your edits, and print it.

    Example: kbuild learn topics
    """
    with o.open_kb(kb) as base:
        print_tree(base.learn.topics(of=of, count=count, depth=depth, method=method), output)
    if output == Format.TABLE:
        complain("Look into a topic with `kbuild show KEY`, and shape the tree with `kbuild topics`.")


@app.command()
def show(
    topic: AnyTopic = None,
    of: Of = None,
    depth: Annotated[int | None, Option(min=0, help="At most this many levels.")] = None,
    keywords: Annotated[bool, Option("--keywords", help="As a table, with both kinds of keyword.")] = False,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Print the tree, or a part of it.

    Example: kbuild topics show --keywords
    """
    with o.open_kb(kb) as base:
        tree = base.topics.show(topic, of=of, depth=depth)
    if keywords:
        print_rows(tree, output, details=("level", "typical", "parent", "of", "id"))
    else:
        print_tree(tree, output)


@app.command()
def suggest(
    topic: AnyTopic = None,
    of: Of = None,
    count: Count = None,
    own: Annotated[bool, Option("--own", help="Divide only the items that no subtopic has.")] = False,
    method: Method = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Suggest subtopics. Nothing changes until you accept some.

    Example: kbuild topics suggest 1 -k 3
    """
    with o.open_kb(kb) as base:
        rows = base.topics.suggest(topic, of=of, count=count, own=own, method=method)
    if output == Format.TABLE:
        rows = Rows(rows.columns, (row | {"typical": row["typical"][:2]} for row in rows))
    print_rows(rows, output)
    if rows and output == Format.TABLE:
        complain("Take them all with `kbuild topics accept`, or give it their numbers.")


@app.command()
def accept(
    numbers: Annotated[list[int] | None, Argument(help="Their numbers; else all.")] = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Make topics of the last suggestions.

    Example: kbuild topics accept 1 3
    """
    with o.open_kb(kb) as base:
        print_tree(base.topics.accept(*numbers or ()), output)


@app.command()
def create(
    name: Annotated[str, Argument(help="Its name.")],
    items: Annotated[list[str] | None, Argument(help=_ITEMS)] = None,
    under: Under = None,
    of: Of = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Make a topic of some items, or an empty one.

    Example: kbuild topics create History "The Great Storm"
    """
    with o.open_kb(kb) as base:
        print_tree(base.topics.create(name, items or (), under=under, of=of), output)


@app.command()
def rename(
    topic: Topic, name: Annotated[str, Argument(help="Its new name.")], output: o.Output = Format.TABLE, kb: o.Kb = None
) -> None:
    """Give a topic your own name.

    Example: kbuild topics rename 1 "Wind power"
    """
    with o.open_kb(kb) as base:
        print_tree(base.topics.rename(topic, name), output)


@app.command()
def move(
    topic: Topic,
    under: Annotated[str, Argument(help="Its new parent; `all` is the root.")],
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Move a topic, with all in it, under another.

    Example: kbuild topics move 3 1
    """
    with o.open_kb(kb) as base:
        print_tree(base.topics.move(topic, under), output)


@app.command()
def merge(
    topic: Topic,
    others: Annotated[list[str], Argument(help="The topics whose items and subtopics it takes.")],
    name: Annotated[str | None, Option(help="The name of the result.")] = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Make one topic of several. Merging a topic with its parent removes one level.

    Example: kbuild topics merge 2 3 --name Shipping
    """
    with o.open_kb(kb) as base:
        print_tree(base.topics.merge(topic, *others, name=name), output)


@app.command()
def delete(topic: Topic, output: o.Output = Format.TABLE, kb: o.Kb = None) -> None:
    """Remove a topic and its subtopics. Their items go to its parent.

    Example: kbuild topics delete 3
    """
    with o.open_kb(kb) as base:
        print_tree(base.topics.delete(topic), output)


@app.command()
def assign(
    topic: Topic, items: Annotated[list[str], Argument(help=_ITEMS)], output: o.Output = Format.TABLE, kb: o.Kb = None
) -> None:
    """Move items into a topic. Every learner leaves them there.

    Example: kbuild topics assign 2 "The Great Storm"
    """
    with o.open_kb(kb) as base:
        print_tree(base.topics.assign(topic, *items), output)


@app.command()
def undo(kb: o.Kb = None) -> None:
    """Take back the latest edit or refit.

    Example: kbuild topics undo
    """
    with o.open_kb(kb) as base:
        print(harmless(f"Undone: {base.topics.undo()}"))


@app.command()
def history(output: o.Output = Format.TABLE, kb: o.Kb = None) -> None:
    """List what can be undone, latest first.

    Example: kbuild topics history
    """
    with o.open_kb(kb) as base:
        print_rows(base.topics.history(), output)
