"""Paths between two concepts, with the evidence for each step."""

from itertools import groupby, pairwise

import htpy as h
from nicegui import run

from kbuild.records.rows import Row
from kbuild.web.finder import CONCEPTS, finder
from kbuild.web.lists import listing, quotation, to_browser
from kbuild.web.markup import box, entries, entry, heading, joined, link, show
from kbuild.web.site import go, names_of, site
from kbuild.web.states import view

_ROUTES = 3


@view
async def paths_view(start: str = "", end: str = "") -> None:
    ends = {"start": start, "end": end}
    names = await names_of(start, end)
    heading("Paths", "How two things are connected, with a sentence for each step")
    with box("actions narrow"):
        for key, label in (("start", "From"), ("end", "To")):

            def chosen(row: Row, key: str = key) -> None:
                go("paths", **ends | {key: row.get("id") or row["name"]})

            field = finder(label, CONCEPTS, chosen, names.get(ends[key], ends[key]))
            if key == next((key for key, value in ends.items() if not value), None):
                field.props("autofocus")
    if not (start and end):
        return
    rows = await run.io_bound(site.kb.path, start, end, limit=_ROUTES)
    routes = [list(steps) for _, steps in groupby(rows, lambda row: row["route"])]
    cards = [_route(steps, to_browser("path", **ends, limit=_ROUTES)) for steps in routes]
    nothing = h.p(".card.muted")["No chain of up to six facts and associations connects them."]
    both = None if routes and len(routes[0]) == 1 else (await listing("together", 3, first=start, second=end)).card()
    show(both, *cards or [nothing]).classes("stack narrow")


def _route(steps: list[Row], cypher: h.Node) -> h.Node:
    def draw(row: Row) -> h.Node:
        said = [link(row["from_id"], row["from"]), h.span(".predicate")[row["link"]], link(row["to_id"], row["to"])]
        return entry(joined(said, " "), below=row["sentence"] and quotation(row))

    stops = [{row["from"], row["to"]} for row in steps]
    between = [min(before & after, default="") for before, after in pairwise(stops)]
    title = f"Through {', '.join(between)}" if between else "Directly"
    return h.section(".card", aria_label=title)[h.h2[title, cypher], entries(map(draw, steps))]
