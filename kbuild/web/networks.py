"""Drawing nodes and links."""

from typing import Any

from kbuild.drawing.labels import cut
from kbuild.records.rows import Row
from kbuild.web.charts import INK, MUTED, PAPER, TOOLTIP


def network(nodes: list[Row], links: list[Row], **series: Any) -> dict[str, Any]:
    """Options for a chart of nodes and links. Each has a `text` to show and a `tip`."""
    halo = {
        ":formatter": "p => p.data.text",
        "show": True,
        "textBorderColor": PAPER,
        "textBorderWidth": 3,
        "lineHeight": 15,
    }
    drawing = {
        "type": "graph",
        "data": nodes,
        "links": links,
        "label": {**halo, "color": INK, "fontSize": 13},
        "edgeLabel": {**halo, "color": MUTED, "fontSize": 11},
        "edgeSymbolSize": 8,
        "lineStyle": {"color": "#8d99ae", "opacity": 0.9},
        "emphasis": {"disabled": True},
    }
    return {"tooltip": TOOLTIP, "series": [drawing | series]}


def plane(options: dict[str, Any], reach: float = 1, margin: int | str = "21%") -> dict[str, Any]:
    """Put the nodes at their `value`, on hidden axes that fill the chart whatever its shape."""
    axis = {"show": False, "min": -reach, "max": reach}
    options["series"][0]["coordinateSystem"] = "cartesian2d"
    grid = {"left": margin, "right": margin, "top": 8, "bottom": 8, "outerBoundsMode": "none"}
    return options | {"grid": grid, "xAxis": axis, "yAxis": axis | {"inverse": True}}


def spread(nodes: list[Row], links: list[Row], label_width: int = 130) -> dict[str, Any]:
    """The same for any small graph, laid out so that distances on the page follow those along the links."""
    import numpy as np

    numbers = {node["name"]: number for number, node in enumerate(nodes)}
    steps = np.where(np.eye(len(nodes)), 0, np.inf)
    for link in links:
        ends = [numbers[link["source"]], numbers[link["target"]]]
        steps[ends, ends[::-1]] = ends[0] != ends[1]
    for via in range(len(nodes)):
        steps = np.minimum(steps, steps[:, [via]] + steps[via])
    steps[np.isinf(steps)] = 0.5 + max(1.5, 0.75 * steps[np.isfinite(steps)].max())
    weights = np.divide(1, steps**2, out=np.zeros_like(steps), where=steps > 0)[..., None]
    places = np.random.default_rng(0).normal(size=(len(nodes), 2))
    for _ in range(200):  # stress majorisation
        apart = places[:, None] - places
        wanted = places + steps[..., None] * apart / (np.linalg.norm(apart, axis=2, keepdims=True) + 1e-9)
        places = (places + (weights * wanted).sum(1) / (weights.sum(1) + 1e-9)) / 2
    places = (places - (places.min(0) + places.max(0)) / 2) / (np.ptp(places, axis=0) / 2 + 1e-9)
    label = {"position": "bottom", "width": label_width, "overflow": "break"}
    placed = [
        node | {"text": cut(node["text"], 40), "value": place, "label": label}
        for node, place in zip(nodes, (places * [1, 0.86] - [0, 0.06]).tolist(), strict=True)
    ]
    return plane(network(placed, links), margin=label_width // 2 + 3)
