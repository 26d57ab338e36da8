"""The tabs Up, Down and Across of a node."""

from typing import Literal

import htpy as h
from nicegui import run

from kbuild.records.rows import Row
from kbuild.web.lists import to_browser
from kbuild.web.markup import box, entries, entry, evidence, label_of, named, show
from kbuild.web.site import ask, site
from kbuild.web.states import offer

DIRECTIONS: dict[str, Literal["up", "down", "across"]] = {"Up": "up", "Down": "down", "Across": "across"}


async def drill_body(node: str, direction: Literal["up", "down", "across"]) -> None:
    rows = await run.io_bound(site.kb.drill, direction, node, limit=15)

    def draw(row: Row) -> h.Node:
        count = f"{row['count']:,}" if row["count"] else None
        if row["relation"] in ("sentence", "said of them"):
            sentence = [h.q[row["detail"]], h.cite[row["name"]]]
            return entry(h.div(".quotation")[evidence({**row, "sentence": row["detail"]}, sentence, "id")])
        onward = {"tab": direction} if label_of(row["id"]) == "concept" else {}
        return entry(named(row, **onward), count, row["detail"])

    own = {"direction": direction} if label_of(node) == "code" else {}
    cypher = to_browser("drill-code" if own else f"drill-{direction}", node=node, **own, limit=15)
    relations = list(dict.fromkeys(row["relation"] for row in rows))
    cards = [
        h.section(".card", aria_label=relation)[
            h.h2[relation.capitalize(), cypher],
            entries(draw(row) for row in rows if row["relation"] == relation),
        ]
        for relation in relations
    ]
    if label_of(node) == "concept" and direction != "across" and not await ask("is-a", limit=1):
        with box("card actions"):
            show(h.p["Broader and narrower concepts come from the taxonomy, and there is none yet."])
            offer("learn taxonomy")
    where = {"up": "above", "down": "below", "across": "beside"}[direction]
    show(*cards or [h.p(".card.muted")[f"Nothing is known {where} it."]]).classes("cards")
