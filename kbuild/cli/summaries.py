"""summarize, learn summaries and compare."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.output import Format, print_rows, print_sections
from kbuild.cli.terminal import complain, harmless
from kbuild.records.comparison import FEWEST_PAIRS, USUAL_DAYS
from kbuild.records.rows import Row
from kbuild.records.summaries import KINDS, Summary

app = typer.Typer()
learn_app = typer.Typer()
Picture = Annotated[Path | None, Option(help="Draw it to this .png or .svg file.")]


@app.command()
def summarize(
    name: Annotated[str, Argument(help="A file's path, a concept, a topic, a title, a thread's subject, or an id.")],
    of: Annotated[str | None, Option(help=f"What the name means: {', '.join(KINDS)}.")] = None,
    words: Annotated[int | None, Option(help="At most this many words; else about 45 for a news story.")] = None,
    triples: Annotated[int | None, Option(help="At most this many triples; else 5 to 15.")] = None,
    picture: Picture = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    kind: o.Kind = None,
    text_column: o.TextColumn = None,
    day_first: o.DayFirst = None,
    encoding: o.Encoding = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Summarise a document, file, thread, topic or concept, as a text and as a graph of triples.

    Example: kbuild summarize report.pdf --words 100 --picture summary.png
    """
    reading = {"kind": kind, "text_column": text_column, "day_first": day_first, "encoding": encoding}
    with o.open_kb(kb) as base:
        summary = base.summarize(
            name,
            of=of,
            words=words,
            triples=triples,
            picture=picture,
            source=source,
            since=since,
            until=until,
            reading=reading,
        )
    if output == Format.TABLE:
        _print_summary(summary)
    else:
        print_sections({"lines": summary.lines, "triples": summary.triples}, output)
    if not summary.lines:
        complain("There is no sentence to summarise. Check the filters, or load some text about it.")
    elif not summary.triples:
        complain("There are no triples: only English is parsed, and `load --quick` parses nothing.")
    if summary.query:
        complain(f"For Neo4j Browser: {summary.query}")


def _print_summary(summary: Summary) -> None:
    several = summary.documents > 1
    print(harmless(f"{summary.name} ({summary.kind}{f', {summary.documents} documents' * several})\n"))
    for line in summary.lines:
        origin = (line["author"] or line["document"], line["date"]) if several else ()
        place = f"page {line['page']}" if line["page"] else f"at {line['start']}"
        print(harmless(f"{line['text']}  [{', '.join(str(part) for part in (*origin, place) if part)}]"))
    if summary.triples:
        shown = {"subject", "predicate", "object", "speaker", "score", "document" if several else "start"}
        print()
        rows = ({**triple, "predicate": triple["caption"]} for triple in summary.triples)
        print_rows(rows, Format.TABLE, details=set(summary.triples.columns) - shown)


@learn_app.command()
def summaries(
    file: Annotated[Path, Argument(help="A table with a text and its summary in each row.")],
    summary_column: Annotated[str | None, Option(help="The column of the summary.")] = None,
    text_column: o.TextColumn = None,
    day_first: o.DayFirst = None,
    encoding: o.Encoding = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Adapt the summariser to summaries of your own.

    Example: kbuild learn summaries abstracts.csv --summary-column abstract
    """
    reading = {"text_column": text_column, "day_first": day_first, "encoding": encoding}
    with o.open_kb(kb) as base:
        print_rows(base.learn.summaries(file, summary_column=summary_column, **reading), output)


@app.command()
def compare(
    names: Annotated[list[str] | None, Argument(help="Sources, or values of the column; else all.")] = None,
    by: Annotated[str | None, Option(help="Compare the values of this metadata column.")] = None,
    days: Annotated[int, Option(min=0, help="Reports of one event are at most so many days apart.")] = USUAL_DAYS,
    keep_names: Annotated[bool, Option("--keep-names", help="Keep outlets' names, bylines and honorifics.")] = False,
    ignore: Annotated[list[str] | None, Option(help="Leave out this word or name too. Repeatable.")] = None,
    picture: Picture = None,
    limit: Annotated[int | None, Option(min=0, help="At most this many keywords in a list; else 10.")] = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Match the articles that sources have about the same events, and test whether their words differ.

    Example: kbuild compare --by outlet --picture maps.png
    """
    with o.open_kb(kb) as base:
        found = base.compare(
            *names or (),
            by=by,
            days=days,
            keep_names=keep_names,
            ignore=ignore or (),
            picture=picture,
            limit=limit,
            source=source,
            since=since,
            until=until,
        )
    sections = {"pairs": found.pairs, "sides": found.sides, "topics": found.topics, "matches": found.matches}
    if output != Format.TABLE:
        print_sections(sections, output)
        return
    for pair in found.pairs:
        print(harmless(f"{pair['first']} and {pair['second']}: {_verdict(pair)}"))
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
