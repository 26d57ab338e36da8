"""What the editor shows of the selected topic: items to move, sub-topics to accept, and which are alike."""

from collections.abc import Sequence
from functools import partial

import htpy as h
from nicegui import ui

from kbuild.errors import UsageError
from kbuild.records.rows import Row, Rows
from kbuild.web.charts import chart
from kbuild.web.lists import to_browser
from kbuild.web.markup import PALETTE, box, button, chips, counted, joined, named, show
from kbuild.web.networks import spread
from kbuild.web.site import go, href, kept, site
from kbuild.web.states import change

_ITEMS = 12
_LINKS_EACH = 2


def topic_choice(label: str, rows: Sequence[Row]) -> ui.select:
    names = {row["id"]: f"{row['key'].rpartition('/')[2]}  {row['name']}" for row in rows}
    return ui.select(names, label=label, with_input=True).props("outlined dense options-dense").classes("grow")


def _tick(label: str, *content: h.Node, value: bool = False) -> ui.checkbox:
    with box("ticked ruled"):
        tick = ui.checkbox(value=value).props("dense")
        tick.props["aria-label"] = label
        show(*content)
    return tick


async def items_body(topic: Row, rows: Rows, tab: str, count: int) -> None:
    topics, limit = site.kb.topics, count or _ITEMS
    fetch, order = {
        "": (topics.items, "The most typical first."),
        "outliers": (topics.outliers, "The least typical first."),
        "nearby": (topics.nearby, "Outside this topic, and most like it."),
    }[tab]
    items = await kept(fetch, topic["id"], limit=limit + 1)
    names = {row["key"]: row["name"] for row in rows}

    def assign(target: str | None) -> object:
        if not (chosen := [item for item, tick in ticks.items() if tick.value]) or not target:
            raise UsageError("Tick some items, and choose the topic to move them to.")
        return change("Moving", partial(topics.assign, target, *chosen))

    def draw(row: Row) -> h.Node:
        place = row["topic"] != topic["key"] and f"in {names.get(row['topic'])}"
        closest = row.get("closest") not in (None, row["topic"]) and f"closer to {row['closest_name']}"
        below = h.div(".below")[joined([place, closest])]
        return h.div(".line")[named(row), h.span(".aside")[str(row["date"] or "")]], below

    with box("card"):
        cypher = not tab and to_browser("topic-items", topic=topic["id"], limit=limit)
        show(h.p(".line.muted")[order if items else "There are none.", cypher])
        ticks = {row["id"]: _tick(row["name"], draw(row)) for row in items[:limit]}
        if len(items) > limit:
            show(h.a(".more", href=href("topics", key=topic["key"], tab=tab, count=4 * limit))["Show more"])
        if items:
            with box("actions foot"):
                if tab == "nearby":
                    button("Add the ticked items", lambda: assign(topic["id"]))
                else:
                    target = topic_choice("Move the ticked items to", rows)
                    button("Move items", lambda: assign(target.value))


async def suggestions_body(topic: Row, count: int) -> None:
    with box("actions"):
        ui.label("How many").classes("muted")
        choice = ui.toggle(
            {0: "Auto"} | {n: str(n) for n in (2, 3, 4, 5, 6, 8, 10)},
            value=count if count < 7 or count in (8, 10) else 0,
        )
        choice.props("no-caps unelevated dense")
        choice.on_value_change(lambda event: go("topics", key=topic["key"], tab="suggest", count=event.value or None))
    suggest = partial(site.kb.topics.suggest, topic["id"], count=count or None)
    rows = await kept(site.kb.topics.suggest, topic["id"], count=count or None)

    def accept() -> object:
        if not (numbers := [number for number, tick in ticks.items() if tick.value]):
            raise UsageError("Tick the sub-topics to accept.")
        # `accept` takes the suggestions that were worked out last, which need not be these.
        return change(
            "Accepting", lambda: (suggest(), site.kb.topics.accept(*numbers)), lambda _: go("topics", key=topic["key"])
        )

    def draw(row: Row) -> h.Node:
        title = h.div(".line")[h.strong[row["name"]], h.span(".aside")[counted(row["size"], "item")]]
        return title, chips(row["distinctive"][:7] or row["keywords"][:7]), h.div(".below")[joined(row["typical"][:2])]

    with box("card"):
        ticks = {row["number"]: _tick(row["name"], draw(row), value=True) for row in rows}
        with box("actions foot"):
            button("Accept", accept, primary=True) if rows else ui.label("It cannot be divided.").classes("muted")


async def similarity_body(topic: Row, rows: Rows) -> None:
    """Of its sub-topics, or else of it and its siblings."""
    parent = topic["key"] if sum(row["parent"] == topic["key"] for row in rows) > 1 else topic["parent"]
    shown = [row for row in rows if parent and row["parent"] == parent]
    if len(shown) < 2:
        show(h.p(".card.notice.muted")["There are no two topics to compare here."])
        return
    pairs = await kept(site.kb.topics.similarities, parent)
    largest, best = max(row["size"] for row in shown) or 1, max((pair["similarity"] for pair in pairs), default=0) or 1
    nodes = [
        {
            "name": row["key"],
            "text": row["name"],
            "tip": f"{row['name']}\n{counted(row['size'], 'item')}",
            "symbolSize": 14 + 32 * (row["size"] / largest) ** 0.5,
            "itemStyle": {"color": PALETTE[number % len(PALETTE)]},
        }
        for number, row in enumerate(shown)
    ]
    closest = {
        (pair["first"], pair["second"]): pair["similarity"]
        for row in shown
        for pair in [pair for pair in pairs if row["key"] in (pair["first"], pair["second"])][:_LINKS_EACH]
    }
    links = [
        {
            "source": first,
            "target": second,
            "text": f"{value:.2f}",
            "lineStyle": {"width": 1 + 4 * max(0, value) / best},
        }
        for (first, second), value in closest.items()
    ]
    description = "; ".join(f"{p['first_name']} and {p['second_name']}: {p['similarity']:.2f}" for p in pairs[:10])
    with box("card"):
        show(h.p(".muted")["Each topic is joined to the two most like it, by the cosine of their centroids."])
        drawn = chart(spread(nodes, links), description, "28rem")
        drawn.on_point_click(lambda event: go("topics", key=event.name) if event.data_type == "node" else None)
