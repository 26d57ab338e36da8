"""The atlas: every item as a point, and what a selected region is about."""

import json
import math
from collections import defaultdict
from typing import Any

import htpy as h
from nicegui import events, run, ui

from kbuild.drawing.labels import cut
from kbuild.records.retrieval import AtlasResult
from kbuild.records.rows import Row, Rows
from kbuild.web.items import kind_tabs
from kbuild.web.markup import GREY, PALETTE, box, button, card, dot, heading, show
from kbuild.web.region import region_card
from kbuild.web.site import go, kept, site
from kbuild.web.states import view

_AGES = ("#4b3a9c", "#3b6fb6", "#2a9d9a", "#5bbf6a", "#c3c92f", "#f5a623")
_POINTS_A_FRAME = 15_000
_ZOOM_OF_LEVEL = (1, 2, 4)
_LASSO = {"color": "#2f6fde22", "borderColor": "#2f6fde", "borderWidth": 2}
Layer = tuple[str, str, list[Row]]  # a name, a colour and points


@view
async def atlas_view(of: str = "", colour: str = "topic") -> None:
    with box("head"):
        heading("Atlas", "Alike items lie close. Scroll to zoom, drag to move, click a point to open it")
        tools = box("actions")
    show(await kind_tabs(of, "atlas"))
    atlas = await kept(site.kb.atlas, of=of or "documents", learn=False)
    _Map(atlas, of, colour if colour in ("source", "date") else "topic", tools)


def layers(atlas: AtlasResult, by: str) -> list[Layer]:
    """The points that share a colour. Those without a value come first, to lie beneath."""
    groups: dict[Any, list[Row]] = defaultdict(list)
    for point in atlas.points:
        groups[point[by]].append(point)
    found: list[Layer] = [(f"No {by}", GREY, groups.pop(None))] if None in groups else []
    if by == "topic":
        return found + [(atlas.topics[n]["name"], atlas.topics[n]["colour"], groups[n]) for n in sorted(groups)]
    if by == "source":
        names = sorted(groups, key=lambda name: -len(groups[name]))
        rest = [point for name in names[len(PALETTE) :] for point in groups[name]]
        found += [("Other sources", GREY, rest)] if rest else []
        return found + [(name, fill, groups[name]) for name, fill in zip(names, PALETTE, strict=False)]
    # Periods of about as many points each, so that one stray date does not take the whole scale.
    periods: dict[int, list[Row]] = defaultdict(list)
    total, passed = sum(map(len, groups.values())), 0
    for day in sorted(groups):
        periods[passed * len(_AGES) // total] += groups[day]
        passed += len(groups[day])
    for age, points in periods.items():
        found.append((" to ".join(dict.fromkeys(str(points[n]["date"]) for n in (0, -1))), _AGES[age], points))
    return found


def point_series(layer: Layer, total: int) -> dict[str, Any]:
    """The points go as JavaScript text, since the page would watch each element of a list for changes."""
    _, fill, points = layer
    places = [round(point[axis], 5) for point in points for axis in "xy"]
    titles = json.dumps([cut(point["name"] or "(no title)", 100) for point in points])
    text = "Object.assign(document.createElement('div'), {textContent: titles[p.dataIndex]})"
    return {
        "type": "scatter",
        "dimensions": ["x", "y"],
        ":data": f"new Float32Array({json.dumps(places)})",
        "large": True,
        # A frame draws a fair share of each colour, and the rest follows once the map is still.
        "progressive": math.ceil(len(points) * _POINTS_A_FRAME / total) if total > _POINTS_A_FRAME else 0,
        "progressiveThreshold": 1,
        "largeThreshold": 300,
        "symbolSize": 11 if total < 300 else 6 if total < 3000 else 3.5,  # below 4, points are drawn as pixels
        "itemStyle": {"color": fill, "opacity": 0.8},
        "tooltip": {":formatter": f"(titles => p => {text})({titles})"},
    }


def _labels(regions: Rows, level: int) -> dict[str, Any]:
    style = {"color": "#fff", "backgroundColor": "#1c2330c0", "padding": [3, 6], "borderRadius": 4, "lineHeight": 14}
    level = min(level, max((row["level"] for row in regions), default=0))
    shown = [row for row in regions if row["level"] == level and row["keywords"]]
    return {
        "id": "regions",
        "type": "scatter",
        "data": [{"value": [row["x"], row["y"]], "name": ", ".join(row["keywords"][:2])} for row in shown],
        "symbolSize": 0.1,
        "silent": True,
        "z": 5,
        "itemStyle": {"opacity": 1},
        "label": {"show": True, "formatter": "{b}", **style},
        "labelLayout": {"hideOverlap": True},
    }


class _Map:
    def __init__(self, atlas: AtlasResult, of: str, by: str, tools: ui.element) -> None:
        self._atlas, self._of, self._level = atlas, of or "documents", 0
        self._layers = layers(atlas, by)
        axis = {"show": False, "min": -0.08, "max": 1.08}
        zoom = {"type": "inside", "filterMode": "none", "throttle": 16, "minSpan": 0.5}
        options = {
            "animation": False,
            "textStyle": {"fontFamily": "Roboto"},
            "grid": dict.fromkeys(("left", "right", "top", "bottom"), 0),
            "xAxis": axis,
            "yAxis": axis,
            "dataZoom": [zoom | {"xAxisIndex": 0}, zoom | {"yAxisIndex": 0}],
            "brush": {"xAxisIndex": 0, "seriesIndex": [], "transformable": False, "brushStyle": _LASSO},
            "toolbox": {"show": False},
            "tooltip": {"className": "tip", "confine": True, "transitionDuration": 0},
            "series": [*(point_series(layer, len(atlas.points)) for layer in self._layers), _labels(atlas.regions, 0)],
        }
        with tools:
            ui.label("Colour by").classes("muted")
            choices = {name: name.capitalize() for name in ("topic", "source", "date")}
            colours = ui.toggle(choices, value=by, on_change=lambda event: go("atlas", of=of, colour=event.value))
            colours.props('no-caps unelevated dense role=group aria-label="Colour by"')
            self._mode = ui.toggle(["Move", "Select"], value="Move", on_change=self._set_mode)
            self._mode.props("no-caps unelevated dense")
            for label, factor in (("Zoom in", 0.5), ("Zoom out", 2)):
                button(label, lambda factor=factor: self._zoom(factor))
        with box("columns map"):
            with box("pinned"):
                self._chart = ui.echart(options).classes("card atlas")
            self._chart.props.update({"role": "img", "aria-label": f"A map of {len(atlas.points):,} {self._of}"})
            with box("stack"):
                with box("stack") as self._region:
                    show(h.p(".card.muted")["To see what a region is about, choose Select and draw around it."])
                with card(f"By {by}"):
                    for layer in self._layers:
                        self._legend(layer)
        self._chart.on("chart:click", self._open, ["seriesIndex", "dataIndex"])
        self._chart.on("chart:brushEnd", self._lassoed, js_handler="e => emit({outline: e.areas[0]?.coordRange ?? []})")
        span = "e => emit((e.batch?.[0] ?? e).end - (e.batch?.[0] ?? e).start)"
        self._chart.on("chart:datazoom", self._zoomed, js_handler=span, throttle=0.3, leading_events=False)

    def _legend(self, layer: Layer) -> None:
        name, fill, points = layer
        with box("choice", "button").on("click", lambda: self._select(points, name), []):
            show(h.span[dot(fill), name], h.span(".aside")[f"{len(points):,}"]).classes("line")

    def _set_mode(self) -> None:
        brush = {"brushType": self._mode.value == "Select" and "polygon"}
        self._chart.run_chart_method(
            "dispatchAction", {"type": "takeGlobalCursor", "key": "brush", "brushOption": brush}
        )

    def _zoom(self, factor: float) -> None:
        self._chart.client.run_javascript(f"""
            const chart = getElement({self._chart.id}).chart;
            chart.dispatchAction({{type: 'dataZoom', batch: chart.getOption().dataZoom.map((zoom, dataZoomIndex) => {{
              const middle = (zoom.start + zoom.end) / 2, half = (zoom.end - zoom.start) / 2 * {factor};
              return {{dataZoomIndex, start: Math.max(0, middle - half), end: Math.min(100, middle + half)}};
            }})}})""")

    def _zoomed(self, event: events.GenericEventArguments) -> None:
        level = max(0, sum(event.args * zoom <= 100 for zoom in _ZOOM_OF_LEVEL) - 1)
        if level != self._level:
            self._level = level
            self._chart.run_chart_method("setOption", {"series": [_labels(self._atlas.regions, level)]})

    def _open(self, event: events.GenericEventArguments) -> None:
        if self._mode.value == "Move":
            go("node", self._layers[event.args["seriesIndex"]][2][event.args["dataIndex"]]["id"])

    async def _lassoed(self, event: events.GenericEventArguments) -> None:
        await self._select(await run.io_bound(inside, self._atlas.points, event.args["outline"]))

    async def _select(self, points: list[Row], title: str = "Selected") -> None:
        await region_card(self._region, title, points, self._of)


def inside(points: list[Row], outline: list[list[float]]) -> list[Row]:
    from matplotlib.path import Path

    if len(outline) < 3:
        return []
    hits = Path(outline).contains_points([(point["x"], point["y"]) for point in points])
    return [point for point, hit in zip(points, hits, strict=True) if hit]
