"""The view of one node: a concept, correspondent, piece of code, document or source."""

import asyncio
from contextlib import suppress
from itertools import chain
from pathlib import PurePath
from typing import Any

import htpy as h
from nicegui import run

from kbuild.errors import KbuildError, NameNotResolvedError
from kbuild.records.rows import Row, Rows
from kbuild.records.topics import NETWORKS
from kbuild.web.charts import timeline
from kbuild.web.corrections import correction_buttons, removal_button
from kbuild.web.documents import document_body, document_details, thread_body
from kbuild.web.drilling import DIRECTIONS, drill_body
from kbuild.web.graph import graph_card, neighbours_of
from kbuild.web.lists import Listing, listing, quotation
from kbuild.web.markup import (
    box,
    button,
    colour,
    counted,
    dot,
    entry,
    heading,
    label_of,
    period,
    show,
    tabs,
)
from kbuild.web.site import ask, go, href, names_of, refresh, remember, site
from kbuild.web.states import view
from kbuild.web.summary import summary_body

# For each label: the query that describes a node, its parameter, and the lists of the wide and the narrow column.
_PAGES = {
    "concept": ("concept", "concept", ["facts", "documents"], ["known-as", "related", "experts", "code-about"]),
    "correspondent": ("person", "person", ["messages", "said-of"], ["contacts", "writes-about"]),
    "code": (
        "code",
        "code",
        ["code-members", "dependents"],
        ["hierarchy", "dependencies", "code-concepts", "code-documents", "discussed", "authors"],
    ),
}
_MAIL_LISTS = ("threads", "experts", "exchanges")
_MOST_ALIASES = 20


@view
async def node_view(
    node: str = "",
    name: str = "",
    tab: str = "",
    opened: str = "",
    concept: str = "",
    start: int = 0,
    end: int = 0,
    quote: str = "",
) -> None:
    if not node:
        node = await run.io_bound(site.kb.node_id, name)
        remember("node", node, tab=tab)
    label = label_of(node)
    if label == "topic" and (found := await ask("group-of", node=node)):
        key = found[0]["key"]
        remember("groups" if key.partition("/")[0] in NETWORKS else "topics", key=key)
        refresh()
        return
    row = await _describe(node, concept)
    views = {"Overview": "", **DIRECTIONS} if label != "source" else {"Down": "down"}
    views |= {"Mail": "mail"} if label == "concept" and (await ask("mail-counts"))[0]["messages"] else {}
    views |= {"Summary": "summary"} if label in ("concept", "document") else {}
    views |= {"Thread": "whole", "Thread summary": "thread"} if row["kind"] == "message" else {}
    current = next((title for title, value in views.items() if value == tab), next(iter(views)))
    _head(row)
    show(tabs({title: href("node", node, tab=value) for title, value in views.items()}, current))
    if current in DIRECTIONS:
        await drill_body(node, DIRECTIONS[current])
    elif views[current] == "mail":
        lists = await asyncio.gather(*(listing(query, 12, concept=node) for query in _MAIL_LISTS))
        show(one.card("There are none.") for one in lists).classes("cards")
    elif views[current] == "whole":
        await thread_body(node)
    elif views[current]:
        await summary_body(node, "thread" if tab == "thread" else label)
    elif label == "document":
        await document_body(row, (start, end), quote)
    else:
        await _overview(row, [click for click in opened.split(",") if click])


async def _describe(node: str, concept: str) -> Row:
    label = label_of(node)
    rows: list[Row]
    if label == "document":
        rows = await ask("document-text", document=node, concept=concept or None)
    elif label in _PAGES:
        query, parameter, *_ = _PAGES[label]
        rows = await ask(query, **{parameter: node})
    else:
        rows = [{"name": name, "kind": label, "id": node} for name in (await names_of(node)).values()]
    if not rows:
        raise NameNotResolvedError("This is not in the graph any more. Search for it by name.", [])
    return rows[0]


def _head(row: Row) -> None:
    label = label_of(row["id"])
    details: list[h.Node] = []
    if label == "concept":
        details = [f"{counted(row['mentions'], 'mention')} in {counted(row['documents'], 'document')}", period(row)]
    elif label == "correspondent":
        details = [
            f"{row['sent']:,} sent",
            f"{row['received']:,} received",
            period(row),
            row["internal"] and "internal",
        ]
    elif label == "code":
        place = h.span(title=row["path"])[f"{PurePath(row['path'] or '').name}:{row['line'] or 1}"]
        details = [row["language"], place, row["lines"] and counted(row["lines"], "line")]
    elif label == "document":
        details = document_details(row)
    names = row.get("aliases") or row.get("addresses") or []
    with box("head"):
        heading(row["name"] or "(no title)", *details, kind=h.p(".kind")[dot(colour(row)), row["kind"]])
        with box("actions"):
            if label == "concept":
                button("Find a path", lambda: go("paths", start=row["id"]))
                correction_buttons([row["name"], *names])
            elif label == "document":
                button("More like this", lambda: go("search", like=row["id"]))
            elif label == "correspondent":
                correction_buttons(names, is_person=True)
            elif label == "source":
                removal_button(row)
    if others := [name for name in names if name != row["name"]]:
        listed = (h.li(".chip")[name] for name in others[:_MOST_ALIASES])
        rest = len(others) > _MOST_ALIASES and h.li(".muted")[f"and {len(others) - _MOST_ALIASES} more"]
        show(
            h.ul(".chips", aria_label="Aliases", title="\n".join(row["merges"] or ()))[
                h.li(".muted")["Also called" if label == "concept" else "Mail"], listed, rest
            ]
        )
    if row.get("summary"):
        show(h.p[row["summary"]])


async def _overview(row: Row, clicks: list[str]) -> None:
    label = label_of(row["id"])
    _, parameter, wide, narrow = _PAGES.get(label, ("", "", [], []))
    own: dict[str, Any] = {parameter: row["id"]}
    over_time = {"concept": "timeline", "correspondent": "traffic"}.get(label)
    neighbours, periods, lists = await asyncio.gather(
        neighbours_of([row["id"], *clicks]),
        ask(over_time, **own, limit=2000) if over_time else asyncio.sleep(0, None),
        asyncio.gather(*(listing(query, **own) for query in (*wide, *narrow))),
    )
    left, right = list(lists[: len(wide)]), list(lists[len(wide) :])
    if label in ("correspondent", "code") and (called := await listing("concept-of", node=row["id"])).rows:
        left.append(await listing("facts", concept=called.rows[0]["id"]))
        right.insert(0, called)
    elif label == "concept" and len(left[0].rows) <= left[0].limit:
        left.insert(1, await _other_statements(left[0]))
    empty = (
        {"facts": "No sentence plainly asserts anything that links it to another concept."}
        if label == "concept"
        else {}
    )
    with box("columns"):
        with box("stack"):
            graph_card(row, clicks, neighbours)
            show(found.card(empty.get(found.query)) for found in left).classes("stack")
        with box("stack"):
            if periods and label == "concept":
                timeline("Timeline", periods, ("documents",), "documents", **own)
            elif periods:
                timeline("Mail", periods, ("sent", "received"), "messages", **own)
            show(found.card() for found in right).classes("stack")


async def _other_statements(facts: Listing) -> Listing:
    """Where facts are few, as in technical writing, most of what is known stands here."""
    found = await listing("statements", 2 * facts.limit, **facts.parameters)
    shown = {row["sentence"] for row in facts.rows}
    others = {row["sentence"]: row for row in found.rows if row["sentence"] not in shown}
    return found._replace(
        rows=Rows(found.rows.columns, others.values()), limit=facts.limit, draw=lambda row: entry(quotation(row))
    )


async def warm_up() -> None:
    """Neo4j takes up to a second to plan a query for the first time. Let it do so while the user reads."""
    with suppress(KbuildError):  # the view that meets it will tell
        for concept in await ask("leading-concepts", limit=1):
            await _describe(concept["id"], "")
            await neighbours_of([concept["id"]])
            await ask("timeline", concept=concept["id"])
            for query in chain(*_PAGES["concept"][2:]):
                await listing(query, concept=concept["id"])
            await ask("find", name=concept["name"])
            for direction in DIRECTIONS.values():
                await run.io_bound(site.kb.drill, direction, concept["id"])
