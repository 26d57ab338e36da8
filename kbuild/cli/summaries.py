"""summarize."""

from typing import Annotated, Unpack

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_rows, print_sections
from kbuild.cli.terminal import complain
from kbuild.records.summaries import KINDS, Summary

app = typer.Typer()


@command(app)
def summarize(
    kb: Kb,
    output: Format,
    name: Annotated[str, Argument(help="A file's path, a concept, a topic, a title, a thread's subject, or an id.")],
    of: Annotated[str | None, Option(help=f"What the name means: {', '.join(KINDS)}.")] = None,
    words: Annotated[int | None, Option(help="At most this many words; else about 45 for a news story.")] = None,
    triples: Annotated[int | None, Option(help="At most this many triples; else 5 to 15.")] = None,
    picture: o.Picture = None,
    kind: o.Kind = None,
    text_column: o.TextColumn = None,
    day_first: o.DayFirst = None,
    encoding: o.Encoding = None,
    **filters: Unpack[o.Selection],
) -> None:
    """Summarise a document, file, thread, topic or concept, as a text and as a graph of triples.

    Example: kbuild summarize report.pdf --words 100 --picture summary.png
    """
    reading = {"kind": kind, "text_column": text_column, "day_first": day_first, "encoding": encoding}
    summary = kb.summarize(name, of=of, words=words, triples=triples, picture=picture, reading=reading, **filters)
    if output == Format.TABLE:
        _print_summary(summary)
    else:
        print_sections({"lines": summary.lines, "triples": summary.triples}, output)
    if not summary.lines:
        complain("There is no sentence to summarise. Check the filters, or load some text about it.")
    elif not summary.triples:
        complain("No statement was found for a graph. Statements come from English that was loaded without --quick.")
    if summary.query:
        complain(f"For Neo4j Browser: {summary.query}")


def _print_summary(summary: Summary) -> None:
    several = summary.documents > 1
    print(f"{summary.name} ({summary.kind}{f', {summary.documents} documents' * several})\n")
    for line in summary.lines:
        origin = (line["author"] or line["document"], line["date"]) if several else ()
        place = f"page {line['page']}" if line["page"] else f"at {line['start']}"
        print(f"{line['text']}  [{', '.join(str(part) for part in (*origin, place) if part)}]")
    if summary.triples:
        shown = {"subject", "predicate", "object", "speaker", "score", "document" if several else "start"}
        print()
        rows = ({**triple, "predicate": triple["caption"]} for triple in summary.triples)
        print_rows(rows, Format.TABLE, details=set(summary.triples.columns) - shown)
