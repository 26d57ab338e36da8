"""The graph around a node. It starts with the best ranked neighbours, and each click adds the next few."""

import asyncio
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import htpy as h
from nicegui import events, ui

from kbuild.drawing.labels import cut
from kbuild.records.rows import Row, Rows
from kbuild.web.charts import PAPER, chart
from kbuild.web.lists import to_browser
from kbuild.web.markup import box, button, colour, label_of, show
from kbuild.web.networks import network, plane
from kbuild.web.site import ask, go, remember

_FIRST, _NEXT, _MOST = 12, 5, 60


class Neighbourhood:
    """It follows from the root and the list of clicks, which the address holds."""

    def __init__(self, root: Row, clicks: Sequence[str], neighbours: dict[str, Rows]) -> None:
        self.nodes = {root["id"]: root}
        self.children: dict[str, list[str]] = defaultdict(list)
        self.links: dict[frozenset[str], tuple[str, Row]] = {}
        for turn, node in enumerate([root["id"], *clicks]):
            wanted = min(len(self.nodes) + (_NEXT if turn else _FIRST), _MOST)
            for row in neighbours[node] if node in self.nodes else ():
                if len(self.nodes) == wanted:
                    break
                self.links.setdefault(frozenset((node, row["id"])), (node, row))
                if row["id"] not in self.nodes:
                    self.nodes[row["id"]] = row
                    self.children[node].append(row["id"])

    def places(self) -> dict[str, tuple[float, float]]:
        """Leaves stand in two columns' worth of even rows on an ellipse, so that level labels never meet."""
        root = next(iter(self.nodes))
        leaves: list[str] = []
        depths: dict[str, int] = {}

        def visit(node: str, depth: int) -> None:
            depths[node] = depth
            leaves.extend([] if self.children[node] else [node])
            for child in self.children[node]:
                visit(child, depth + 1)

        def place(node: str) -> list[tuple[float, float]]:
            """The places of the leaves below it."""
            if not self.children[node]:
                return [places[node]]
            below = [point for child in self.children[node] for point in place(child)]
            angle = math.atan2(sum(y for _, y in below), sum(x for x, _ in below))
            radius = (depths[node] / max(depths.values())) ** 0.85
            places[node] = radius * math.cos(angle), radius * math.sin(angle)
            return below

        visit(root, 0)
        places: dict[str, tuple[float, float]] = {}
        half = math.ceil(len(leaves) / 2)
        for side, column in ((1, leaves[:half]), (-1, leaves[half:])):
            for row, leaf in enumerate(column):
                y = side * ((2 * row + 1) / len(column) - 1)
                places[leaf] = side * math.sqrt(1 - 0.8 * y * y), y
        place(root)
        return places | {root: (0, 0)}


def _options(graph: Neighbourhood) -> dict[str, Any]:
    places, root = graph.places(), next(iter(graph.nodes))
    nodes = [
        {
            "name": node,
            "text": cut(row["name"].rpartition(".")[2] if label_of(node) == "code" else row["name"], 26),
            "tip": f"{row['name']} ({row['kind']})",
            "value": places[node],
            "symbolSize": 30 if node == root else 18 if graph.children[node] else 13,
            "itemStyle": {"color": colour(row)},
            "label": {
                "position": "top" if places[node][1] < 0 else "bottom",
                "fontWeight": 700,
                "backgroundColor": PAPER,
                "padding": 2,
                "borderRadius": 4,
            }
            if graph.children[node]
            else {"position": "right" if places[node][0] > 0 else "left"},
        }
        for node, row in graph.nodes.items()
    ]
    links = []
    for node, row in graph.links.values():
        start, end = (node, row["id"]) if row["outgoing"] else (row["id"], node)
        is_loose, is_branch = row["type"] == "ASSOCIATED_WITH", row["id"] in graph.children[node]
        is_long = node == root and not graph.children[row["id"]]  # a short line tells its predicate on hover
        is_told = is_branch and is_long and row["type"] in ("FACT", "EXTENDS", "IMPLEMENTS")
        links.append(
            {
                "source": start,
                "target": end,
                "text": cut(row["link"], 24) if is_told else "",
                "tip": f"{graph.nodes[start]['name']} – {row['link']} – {graph.nodes[end]['name']}",
                "symbol": ["none", "none" if is_loose or row["type"] == "WROTE_TO" else "arrow"],
                "lineStyle": {"type": "dashed" if is_loose else "solid", "opacity": 0.9 if is_branch else 0.25},
            }
        )
    return plane(network(nodes, links))


async def neighbours_of(nodes: Sequence[str]) -> dict[str, Rows]:
    distinct = list(dict.fromkeys(nodes))
    answers = await asyncio.gather(*(ask("neighbours", node=node, limit=_MOST) for node in distinct))
    return dict(zip(distinct, answers, strict=True))


def graph_card(root: Row, clicks: list[str], neighbours: dict[str, Rows]) -> None:
    if not neighbours[root["id"]]:
        return

    def draw() -> None:
        graph = Neighbourhood(root, clicks, neighbours)
        leaves = sum(not graph.children[node] for node in graph.nodes)
        drawn.style(f"height: {max(21, 12 + 0.7 * leaves)}rem").options.update(_options(graph))
        picker.set_options({node: row["name"] for node, row in graph.nodes.items()}, value=None)
        undo.set_enabled(bool(clicks))

    async def expand(node: str | None) -> None:
        if not node:
            return
        if node not in neighbours:
            neighbours.update(await neighbours_of([node]))
        before, after = (len(Neighbourhood(root, one, neighbours).nodes) for one in (clicks, [*clicks, node]))
        if after > before:
            clicks.append(node)
        else:
            ui.notify("The graph is full. Open a node to go on from there." if before == _MOST else "It has no more.")
        changed()

    def shrink() -> None:
        del clicks[-1:]
        changed()

    def changed() -> None:
        remember("node", root["id"], opened=",".join(clicks))
        draw()

    async def clicked(event: events.GenericEventArguments) -> None:
        data, is_label = event.args
        if "source" in data:
            if label_of(data["source"]) == "concept":
                go("paths", start=data["source"], end=data["target"])
        elif is_label:
            go("node", data["name"])
        else:
            await expand(data["name"])

    with box("card", "section").props("aria-label=Graph"):
        show(h.h2["Graph", to_browser("neighbours", node=root["id"])])
        drawn = chart({}, f"The nodes around {root['name']}", "21rem")
        drawn.on("chart:click", clicked, js_handler="e => emit(e.data, e.event.target.type === 'tspan')")
        with box("actions"):
            button("More", lambda: expand(root["id"]))
            picker = ui.select({}, label="Expand", on_change=lambda event: expand(event.value))
            picker.props("dense outlined options-dense").classes("short")
            undo = button("Fewer", shrink)
            hint = "Click a dot to expand it, a name to open it"
            ui.label(f"{hint}, a line for its evidence." if label_of(root["id"]) == "concept" else f"{hint}.").classes(
                "muted"
            )
    draw()
