"""topics: looking at the tree, and editing it."""

from typing import Annotated

import typer
from typer import Argument, Option

from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_rows
from kbuild.cli.terminal import complain
from kbuild.records.items import ITEM_KINDS
from kbuild.records.ontology import TOPIC_METHODS
from kbuild.records.rows import Rows

app = typer.Typer(
    name="topics", no_args_is_help=True, help="Look at the topics, and shape them. Your edits outlive loads and refits."
)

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
        print(f"{'  ' * (row['level'] - top)}{row['key']} ({row['size']:,})  {' '.join(row['name'].split())}")


@command(app)
def show(
    kb: Kb,
    output: Format,
    topic: AnyTopic = None,
    of: Of = None,
    depth: Annotated[int | None, Option(min=0, help="At most this many levels.")] = None,
    keywords: Annotated[bool, Option("--keywords", help="As a table, with both kinds of keyword.")] = False,
) -> None:
    """Print the tree, or a part of it.

    Example: kbuild topics show --keywords
    """
    tree = kb.topics.show(topic, of=of, depth=depth)
    if keywords:
        print_rows(tree, output, details=("level", "typical", "parent", "of", "id"))
    else:
        print_tree(tree, output)


@command(app)
def suggest(
    kb: Kb,
    output: Format,
    topic: AnyTopic = None,
    of: Of = None,
    count: Count = None,
    own: Annotated[bool, Option("--own", help="Divide only the items that no subtopic has.")] = False,
    method: Method = None,
) -> None:
    """Suggest subtopics. Nothing changes until you accept some.

    Example: kbuild topics suggest 1 -k 3
    """
    rows = kb.topics.suggest(topic, of=of, count=count, own=own, method=method)
    if output == Format.TABLE:
        rows = Rows(rows.columns, (row | {"typical": row["typical"][:2]} for row in rows))
    print_rows(rows, output)
    if rows and output == Format.TABLE:
        complain("Take them all with `kbuild topics accept`, or give it their numbers.")


@command(app)
def accept(
    kb: Kb, output: Format, numbers: Annotated[list[int] | None, Argument(help="Their numbers; else all.")] = None
) -> None:
    """Make topics of the last suggestions.

    Example: kbuild topics accept 1 3
    """
    print_tree(kb.topics.accept(*numbers or ()), output)


@command(app)
def create(
    kb: Kb,
    output: Format,
    name: Annotated[str, Argument(help="Its name.")],
    items: Annotated[list[str] | None, Argument(help=_ITEMS)] = None,
    under: Under = None,
    of: Of = None,
) -> None:
    """Make a topic of some items, or an empty one.

    Example: kbuild topics create History "The Great Storm"
    """
    print_tree(kb.topics.create(name, items or (), under=under, of=of), output)


@command(app)
def rename(kb: Kb, output: Format, topic: Topic, name: Annotated[str, Argument(help="Its new name.")]) -> None:
    """Give a topic your own name.

    Example: kbuild topics rename 1 "Wind power"
    """
    print_tree(kb.topics.rename(topic, name), output)


@command(app)
def move(
    kb: Kb, output: Format, topic: Topic, under: Annotated[str, Argument(help="Its new parent; `all` is the root.")]
) -> None:
    """Move a topic, with all in it, under another.

    Example: kbuild topics move 3 1
    """
    print_tree(kb.topics.move(topic, under), output)


@command(app)
def merge(
    kb: Kb,
    output: Format,
    topic: Topic,
    others: Annotated[list[str], Argument(help="The topics whose items and subtopics it takes.")],
    name: Annotated[str | None, Option(help="The name of the result.")] = None,
) -> None:
    """Make one topic of several. Merging a topic with its parent removes one level.

    Example: kbuild topics merge 2 3 --name Shipping
    """
    print_tree(kb.topics.merge(topic, *others, name=name), output)


@command(app)
def delete(kb: Kb, output: Format, topic: Topic) -> None:
    """Remove a topic and its subtopics. Their items go to its parent.

    Example: kbuild topics delete 3
    """
    print_tree(kb.topics.delete(topic), output)


@command(app)
def assign(kb: Kb, output: Format, topic: Topic, items: Annotated[list[str], Argument(help=_ITEMS)]) -> None:
    """Move items into a topic. Every learner leaves them there.

    Example: kbuild topics assign 2 "The Great Storm"
    """
    print_tree(kb.topics.assign(topic, *items), output)


@command(app)
def undo(kb: Kb) -> None:
    """Take back the latest edit or refit.

    Example: kbuild topics undo
    """
    print(f"Undone: {kb.topics.undo()}")


@command(app)
def history(kb: Kb, output: Format) -> None:
    """List what can be undone, latest first.

    Example: kbuild topics history
    """
    print_rows(kb.topics.history(), output)
