"""A region of the atlas: its keywords, its concept space, and making it a topic."""

import asyncio
from functools import partial

import htpy as h
from nicegui import run, ui

from kbuild.records.rows import Row, Rows
from kbuild.web.charts import chart
from kbuild.web.markup import box, button, card, chips, colour, counted, entries, entry, named, show
from kbuild.web.networks import spread
from kbuild.web.site import ask, go, site
from kbuild.web.states import change


async def region_card(place: ui.element, title: str, points: list[Row], of: str) -> None:
    ids = sorted(point["id"] for point in points)
    with place.clear():
        if not ids:
            show(h.p(".card.muted")["There is nothing in that region."])
            return
        with card(f"{title}: {counted(len(ids), 'item')}").classes("spaced") as section:
            loading = ui.linear_progress(show_value=False).props("indeterminate")
    keywords, concepts = await asyncio.gather(
        run.io_bound(site.kb.keywords, ids, of=of, limit=8), ask("space-of-items", items=ids[:500], limit=10)
    )
    if section.is_deleted:  # another region was selected meanwhile
        return
    loading.delete()

    def make_topic() -> object:
        work = partial(site.kb.topics.create, name.value, ids, of=of)
        return change("Making the topic", work, lambda rows: go("topics", key=rows[0]["key"]))

    with section:
        words = [row["keyword"] for row in keywords]
        show(chips(words))
        if concepts:
            _concept_space(concepts)
        with box("actions"):
            name = ui.input("Name", value=", ".join(words[:3])).props("outlined dense").classes("grow")
            button("Make it a topic", make_topic, primary=True)
        show(entries(entry(named(point)) for point in points[:: len(points) // 5 + 1]))


def _concept_space(concepts: Rows) -> None:
    nodes = [
        {
            "name": row["id"],
            "text": row["name"],
            "tip": f"{row['name']}: {row['count']:,}",
            "symbolSize": 12,
            "itemStyle": {"color": colour(row)},
        }
        for row in concepts
    ]
    links = [{"source": row["id"], "target": other, "text": ""} for row in concepts for other in row["associates"]]
    description = f"Concept space: {', '.join(row['name'] for row in concepts)}"
    drawn = chart(spread(nodes, links, 80), description, "21rem")
    drawn.on_point_click(lambda event: go("node", event.name) if event.data_type == "node" else None)
