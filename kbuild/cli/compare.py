"""compare."""

from typing import Annotated, Unpack

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_sections
from kbuild.cli.terminal import complain
from kbuild.records.comparison import FEWEST_PAIRS, USUAL_DAYS
from kbuild.records.rows import Row

app = typer.Typer()


@command(app)
def compare(
    kb: Kb,
    output: Format,
    names: Annotated[list[str] | None, Argument(help="Sources, or values of the column; else all.")] = None,
    by: Annotated[str | None, Option(help="Compare the values of this metadata column.")] = None,
    days: Annotated[int, Option(min=0, help="Reports of one event are at most so many days apart.")] = USUAL_DAYS,
    keep_names: Annotated[bool, Option("--keep-names", help="Keep outlets' names, bylines and honorifics.")] = False,
    ignore: Annotated[list[str] | None, Option(help="Leave out this word or name too. Repeatable.")] = None,
    picture: o.Picture = None,
    limit: Annotated[int | None, Option(min=0, help="At most this many keywords in a list; else 10.")] = None,
    **filters: Unpack[o.Selection],
) -> None:
    """Match the articles that sources have about the same events, and test whether their words differ.

    Example: kbuild compare --by outlet --picture maps.png
    """
    found = kb.compare(
        *names or (),
        by=by,
        days=days,
        keep_names=keep_names,
        ignore=ignore or (),
        picture=picture,
        limit=limit,
        **filters,
    )
    sections = {"pairs": found.pairs, "sides": found.sides, "topics": found.topics, "matches": found.matches}
    if output != Format.TABLE:
        print_sections(sections, output)
        return
    for pair in found.pairs:
        print(f"{pair['first']} and {pair['second']}: {_verdict(pair)}")
    details = ("same_events", "word_distance", "event_distance", "vocabulary_place", "events_place")
    print_sections({name: rows for name, rows in sections.items() if name != "matches"}, output, details=details)
    if not found.differ:
        complain("No difference was shown, so the keywords may be chance.")
    if found.left_out:
        complain(f"Left out as the sides' own names, or as you asked: {', '.join(found.left_out)}.")
    if found.matches:
        complain("`kbuild query same-event` lists the matched articles.")


def _verdict(pair: Row) -> str:
    if not pair["tested"]:
        return f"too few documents to test; each needs {FEWEST_PAIRS}."
    if not pair["differ"]:
        return "no difference found."
    if pair["same_events"]:
        return "their words differ, on the same events."
    return "their words differ, but they share few events, so it may be their subjects that do."
