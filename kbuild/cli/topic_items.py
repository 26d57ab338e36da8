"""The topics commands that list, teach and classify items."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Unpack

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_fields, print_rows, print_sections
from kbuild.cli.terminal import complain
from kbuild.cli.topics import AnyTopic, Of, Topic, Under, print_tree
from kbuild.records.ontology import CLASSIFIERS
from kbuild.records.rows import Row, Rows

app = typer.Typer()
_ANSWERS = {"y": True, "n": False, "s": None}
_HOW_TO_GO_ON = "Go on with `kbuild topics answer yes|no|skip`, or make the topic with `kbuild topics finish`."


class Answer(StrEnum):
    YES, NO, SKIP = "yes", "no", "skip"


@command(app)
def items(kb: Kb, output: Format, topic: Topic, **filters: Unpack[o.Filters]) -> None:
    """List a topic's items, the most typical first.

    Example: kbuild topics items 1
    """
    print_rows(kb.topics.items(topic, **filters), output)


@command(app)
def outliers(kb: Kb, output: Format, topic: AnyTopic = None, of: Of = None, **filters: Unpack[o.Filters]) -> None:
    """List the items that fit their topic least, each with the topic that it is most like.

    Example: kbuild topics outliers 1
    """
    print_rows(kb.topics.outliers(topic, of=of, **filters), output, details=("kind", "date"))


@command(app)
def nearby(kb: Kb, output: Format, topic: Topic, **filters: Unpack[o.Filters]) -> None:
    """List the items outside a topic that are most like it.

    Example: kbuild topics nearby 1
    """
    print_rows(kb.topics.nearby(topic, **filters), output)


@command(app)
def similarities(kb: Kb, output: Format, topic: AnyTopic = None, of: Of = None, limit: o.Limit = None) -> None:
    """List how alike each two subtopics are, the likeliest to merge first.

    Example: kbuild topics similarities
    """
    print_rows(kb.topics.similarities(topic, of=of, limit=limit), output, details=("first_id", "second_id"))


@command(app)
def teach(
    kb: Kb,
    output: Format,
    description: Annotated[str | None, Argument(help="The topic in a few words; else the last lesson goes on.")] = None,
    under: Under = None,
    of: Of = None,
) -> None:
    """Make a topic by answering yes or no. You can stop at any point, and resume.

    Example: kbuild topics teach "ferry timetable"
    """
    question = kb.topics.teach(description, under=under, of=of)
    while output == Format.TABLE and sys.stdin.isatty() and question["id"]:
        _print_question(question)
        while (key := _key()) not in (*_ANSWERS, "f", "q"):
            pass
        if key == "f":
            return print_tree(kb.topics.finish(), output)
        if key == "q":
            return complain("Your answers are kept. `kbuild topics teach` goes on from here.")
        question = kb.topics.answer(_ANSWERS[key], item=question["id"])
    return _ask(question, output)


@command(app)
def answer(
    kb: Kb,
    output: Format,
    belongs: Annotated[Answer, Argument(case_sensitive=False, help="Whether the item belongs to the topic.")],
    item: Annotated[str | None, Option(help="Another item than the one asked, or one to correct.")] = None,
) -> None:
    """Answer the open question of `topics teach`, and get the next.

    Example: kbuild topics answer yes
    """
    _ask(kb.topics.answer(_ANSWERS[belongs[0]], item=item), output)


@command(app)
def finish(
    kb: Kb, output: Format, name: Annotated[str | None, Argument(help="Its name; else its description.")] = None
) -> None:
    """Make the topic that you have taught.

    Example: kbuild topics finish Timetables
    """
    print_tree(kb.topics.finish(name), output)


@command(app)
def cancel(kb: Kb) -> None:
    """Forget the current lesson of `topics teach`, with its answers.

    Example: kbuild topics cancel
    """
    kb.topics.cancel()


@command(app)
def populate(
    kb: Kb,
    output: Format,
    examples: Annotated[Path | None, Argument(help="A table with the columns item and topic.")] = None,
    column: Annotated[str | None, Option(help="Take the examples from this metadata column.")] = None,
    under: Under = None,
    of: Of = None,
    method: Annotated[str, Option(help=f"One of {', '.join(CLASSIFIERS)}.")] = CLASSIFIERS[0],
    dry_run: Annotated[bool, Option("--dry-run", help="Report, and change nothing.")] = False,
) -> None:
    """Assign all items to your topics, from examples, and report the cross-validated quality.

    With neither a table nor a column, the examples are the items that you have moved into topics.

    Example: kbuild topics populate --column section
    """
    found = kb.topics.populate(examples, column=column, under=under, of=of, method=method, dry_run=dry_run)
    if output != Format.TABLE:
        quality = Rows(list(found.quality), [found.quality])
        return print_sections(
            {"quality": quality, "topics": found.topics, "rules": found.rules, "items": found.items}, output
        )
    print_fields(found.quality, output)
    print_sections({"topics": found.topics}, output)
    if found.rules:
        print("\nRules (the first that fits decides)")
    for rule in found.rules:
        condition = f"if {' and '.join(rule['if'])} then" if rule["if"] else "else"
        print(f"{condition} {rule['then']}  ({rule['precision']:.0%} of {rule['examples']:,})")
    return None if found.quality["folds"] else complain("To cross-validate, a topic needs at least two examples.")


def _ask(question: Row, output: Format) -> None:
    if output != Format.TABLE:
        print_rows([question], output)
    elif question["id"]:
        _print_question(question)
        complain(_HOW_TO_GO_ON)
    else:
        complain("Nothing is left to ask. Make the topic with `kbuild topics finish`.")


def _print_question(question: Row) -> None:
    so_far = (
        f"{question['yes']} yes, {question['no']} no; {question['size']:,} items: {', '.join(question['keywords'])}"
    )
    print(f"\n[{so_far}]\n{question['name']}\n{question['text']}\nIs this about {question['description']}?")


def _key() -> str:
    try:
        return input("y(es), n(o), s(kip), f(inish) or q(uit for now): ").strip().lower()[:1]
    except EOFError:
        return "q"
