"""search, atlas and profile."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.output import Format, print_rows, print_sections
from kbuild.cli.terminal import complain, harmless
from kbuild.errors import UsageError
from kbuild.records.items import DOCUMENTS
from kbuild.records.rows import Rows

app = typer.Typer()
Of = Annotated[str, Option(help="The items: documents, messages, correspondents or classes.")]


@app.command()
def search(
    text: Annotated[list[str] | None, Argument(help="What to look for. No character has a special meaning.")] = None,
    like: Annotated[
        list[str] | None, Option(help="More like this item: its title, key or id. May be repeated.")
    ] = None,
    of: Of = DOCUMENTS,
    group: Annotated[list[int] | None, Option(help="Re-rank toward this group; if repeated, between them.")] = None,
    focus: Annotated[tuple[float, float] | None, Option(help="Re-rank toward this x and y among the groups.")] = None,
    count: Annotated[int | None, Option("--count", "-k", help="How many groups; else as many as fit.")] = None,
    limit: o.Limit = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Find items by their words and concepts, or like another one, and group them by sense.

    Example: kbuild search "tidal turbines"
    """
    if not (text or like):
        raise UsageError("Give a text to look for, or --like and an item.")
    with o.open_kb(kb) as base:
        found = base.search(
            " ".join(text or ()),
            like=like or (),
            of=of,
            group=group or (),
            focus=focus,
            count=count,
            limit=limit,
            source=source,
            since=since,
            until=until,
        )
    if output != Format.TABLE or not found.groups:
        keywords = {row["group"]: row["keywords"] for row in found.groups}
        hits = (hit | {"keywords": keywords[hit["group"]]} for hit in found.hits)
        print_rows(Rows([*found.hits.columns, "keywords"], hits), output)
        return
    print_sections({"groups": found.groups, "hits": found.hits}, output, details=("rank", "weight", "kind", "id"))


@app.command()
def atlas(
    path: Annotated[Path | None, Argument(help="The .html or .png file; else atlas.html, unless --format.")] = None,
    of: Of = DOCUMENTS,
    fresh: Annotated[bool, Option("--fresh", help="Lay the map out anew. All items may move.")] = False,
    limit: Annotated[int | None, Option(min=0, help="Show an even sample of at most this many items.")] = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    output: Annotated[Format | None, Option("--format", case_sensitive=False, help="Print the places as rows.")] = None,
    kb: o.Kb = None,
) -> None:
    """Give every item a place on a map, and draw it with density, topics and keywords.

    Example: kbuild atlas atlas.html
    """
    path = path or (None if output else Path("atlas.html"))
    with o.open_kb(kb) as base:
        found = base.atlas(path, of=of, fresh=fresh, limit=limit, source=source, since=since, until=until)
    if output:
        names = dict(enumerate(topic["name"] for topic in found.topics))
        print_rows(Rows(found.points.columns, (p | {"topic": names.get(p["topic"])} for p in found.points)), output)
    if path:
        complain(f"Wrote {path} with {len(found.points):,} {found.of}.")


@app.command()
def profile(
    history: Annotated[Path, Argument(help="A table of documents and times, or a Firefox or Chrome history file.")],
    of: Of = DOCUMENTS,
    recent: Annotated[int, Option(help="How many of the latest items decide the current interests.")] = 10,
    day_first: o.DayFirst = None,
    limit: Annotated[int | None, Option(min=0, help="At most this many recommendations.")] = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Find the interests in a reading history, mark the current ones, and recommend unread items.

    Example: kbuild profile history.csv
    """
    with o.open_kb(kb) as base:
        found = base.profile(
            history, of=of, recent=recent, day_first=day_first, limit=limit, source=source, since=since, until=until
        )
    if output != Format.TABLE:
        print_sections({"interests": found.interests, "recommendations": found.recommendations}, output)
        return
    for row in found.interests:
        mark = "  <- current" if row["current"] and row["level"] else ""
        print(f"{'  ' * row['level']}{row['key']} ({row['size']:,})  {harmless(row['name'])}{mark}")
    print_sections({"recommendations": found.recommendations}, output, details=("id",))
    if not found.recommendations and limit != 0:
        complain("No unread item is close to these interests.")
