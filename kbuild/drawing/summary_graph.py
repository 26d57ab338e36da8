"""A summary graph as trees on both sides of its hubs. Each leaf has a row of its own, so no label hides another."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from kbuild.drawing.figures import FAINT_INK, INK, figure_at
from kbuild.drawing.labels import wrapped
from kbuild.records.rows import Row
from kbuild.records.summaries import Summary

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.text import Text

_COLUMN, _ROW, _HALF_BOX = 4.3, 0.66, 1.1  # inches
_DEEPEST = 2
_CONCEPT, _PHRASE, _DENIED = "#cfe8d2", "#f1f3f5", "#c0392b"
_ENDS = {1: ("subject_node", "object_node"), -1: ("object_node", "subject_node")}  # by direction: nearer, farther


@dataclass(eq=False)
class _Node:
    key: str
    column: int
    link: Row = field(default_factory=dict)  # the triple that leads here
    children: "list[_Node]" = field(default_factory=list)
    row: float = 0


def draw_summary(summary: Summary, path: Path) -> None:
    """Every arrow points to the right. A node with a dashed edge stands elsewhere too."""
    nodes, rows = laid_out(summary.triples)
    labels = {triple[f"{end}_node"]: triple[end] for triple in summary.triples for end in ("subject", "object")}
    columns = [0, *(node.column for node in nodes)]
    left, right = min(columns) * _COLUMN - _HALF_BOX, max(columns) * _COLUMN + _HALF_BOX
    with figure_at(path, right - left, _ROW * (rows + 0.5)) as figure:
        axes = figure.add_axes((0, 0, 1, 1), xlim=(left, right), ylim=(rows - 0.5, -1))
        axes.set_axis_off()
        title = summary.name if nodes else f"{summary.name}: no triples"
        axes.set_title(wrapped(title, 60, 2), loc="left", size=14, weight="bold", color=INK)
        boxes, seen = {}, set()
        for node in nodes:
            fill = _CONCEPT if node.key.startswith("concept:") else _PHRASE
            box = {"boxstyle": "round,pad=0.4", "fc": fill, "ec": FAINT_INK, "ls": "--" if node.key in seen else "-"}
            style = {"size": 9.5, "color": INK, "ha": "center", "va": "center", "bbox": box, "zorder": 4}
            boxes[node] = axes.text(node.column * _COLUMN, node.row, wrapped(labels[node.key], 28, 3), style)
            seen.add(node.key)
        for node in nodes:
            for child in node.children:
                _draw_link(axes, node, child, boxes)


def _draw_link(axes: "Axes", node: _Node, child: _Node, boxes: "dict[_Node, Text]") -> None:
    triple, direction = child.link, child.column - node.column
    colour = _DENIED if triple["negated"] else FAINT_INK
    bend = node.column * _COLUMN + direction * (_HALF_BOX + 0.35)
    subject, object_ = (node, child)[::direction]
    for end, side, head in ((subject, 1, "-"), (object_, 0, "-|>")):
        style = {"arrowstyle": head, "color": colour, "shrinkA": 0, "shrinkB": 6}
        axes.annotate("", (side, 0.5), (bend, child.row), xycoords=boxes[end], textcoords="data", arrowprops=style)
    said = triple["caption"] + (f", says {triple['speaker']}" if triple["speaker"] else "")
    axes.text(
        bend + direction * 0.85, child.row - 0.06, wrapped(said, 24, 3), size=9, color=colour, ha="center", va="bottom"
    )


def laid_out(triples: list[Row]) -> tuple[list[_Node], float]:
    """The nodes, hubs first, and the number of rows."""
    left, nodes, top = list(triples), [], 0.0
    while left:
        uses = Counter(triple[end] for triple in left for end in _ENDS[1])
        hub = _Node(uses.most_common(1)[0][0], 0)
        sides = [_grown(_Node(hub.key, 0), direction, left) for direction in _ENDS]
        heights = [_place(side[0], 0) for side in sides]
        for (root, *branches), height in zip(sides, heights, strict=True):
            hub.children += root.children
            for node in branches:
                node.row += top + (max(heights) - height) / 2
        hub.row = top + (max(heights) - 1) / 2
        nodes += [hub, *(node for side in sides for node in side[1:])]
        top += max(heights) + 0.3
    return nodes, max(top, 1)


def _grown(root: _Node, direction: int, left: list[Row]) -> list[_Node]:
    """Breadth first, taking its triples out of `left`."""
    nearer, farther = _ENDS[direction]
    nodes = [root]
    for node in nodes:
        for triple in [one for one in left if one[nearer] == node.key and abs(node.column) < _DEEPEST]:
            left.remove(triple)
            node.children.append(_Node(triple[farther], node.column + direction, triple))
        nodes += node.children
    return nodes


def _place(node: _Node, row: int) -> int:
    """Gives the next free row."""
    node.row = row
    for child in node.children:
        row = _place(child, row)
    if node.children:
        node.row = fmean(child.row for child in node.children)
    return row + (not node.children)
