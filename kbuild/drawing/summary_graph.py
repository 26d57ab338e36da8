"""A summary graph as trees that grow to the right. Each leaf has a row of its own, so no label hides another."""

from collections import Counter, deque
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

from kbuild.drawing.figures import FAINT_INK, INK, figure_at, wrapped
from kbuild.records.rows import Row
from kbuild.records.summaries import Summary

_COLUMN, _ROW, _HALF_BOX = 4.3, 0.72, 1.1  # inches
_DEEPEST = 3
_CONCEPT, _PHRASE, _DENIED = "#cfe8d2", "#f1f3f5", "#c0392b"


@dataclass
class _Node:
    key: str
    depth: int
    link: Row | None = None  # the triple that leads here
    is_repeat: bool = False  # the node stands elsewhere too
    children: "list[_Node]" = field(default_factory=list)
    row: float = 0


def draw_summary(summary: Summary, path: Path) -> None:
    nodes, rows = _laid_out(summary.triples)
    labels = {_key(triple, end): triple[end] for triple in summary.triples for end in ("subject", "object")}
    width, height = _COLUMN * max((node.depth for node in nodes), default=1) + 2 * _HALF_BOX, _ROW * (rows + 0.5)
    with figure_at(path, width, height) as figure:
        axes = figure.add_axes((0, 0, 1, 1), xlim=(-_HALF_BOX, width - _HALF_BOX), ylim=(rows, -0.5))
        axes.set_axis_off()
        title = summary.name if nodes else f"{summary.name}: no triples"
        axes.set_title(wrapped(title, 60, 2), loc="left", size=14, weight="bold", color=INK, pad=14)
        boxes = {}
        for node in nodes:
            fill = _CONCEPT if node.key.startswith("concept:") else _PHRASE
            box = {"boxstyle": "round,pad=0.4", "fc": fill, "ec": FAINT_INK, "ls": "--" if node.is_repeat else "-"}
            label = wrapped(labels[node.key], 28, 3)
            boxes[id(node)] = axes.text(
                node.depth * _COLUMN, node.row, label, size=9.5, color=INK, ha="center", va="center", bbox=box, zorder=3
            )
        for node in nodes:
            for child in node.children:
                triple = child.link or {}
                colour = _DENIED if triple["negated"] else FAINT_INK
                bend = (node.depth * _COLUMN + _HALF_BOX + 0.4, child.row)
                for end, side, head in ((node, (1, 0.5), "-"), (child, (0, 0.5), "-|>")):
                    style = {"arrowstyle": head, "color": colour, "shrinkA": 0, "shrinkB": 5}
                    axes.annotate("", side, bend, xycoords=boxes[id(end)], textcoords="data", arrowprops=style)
                said = triple["caption"] + (f", says {triple['speaker']}" if triple["speaker"] else "")
                axes.text(
                    bend[0] + 0.85,
                    child.row - 0.06,
                    wrapped(said, 24, 3),
                    size=9,
                    color=colour,
                    ha="center",
                    va="bottom",
                )


def _key(triple: Row, end: str) -> str:
    return str(triple[f"{end}_node"])


def _laid_out(triples: list[Row]) -> tuple[list[_Node], float]:
    """The nodes of breadth-first trees from the most frequent subjects, and the number of rows."""
    left, nodes, seen, rows = list(triples), [], set(), 0.0

    def place(node: _Node) -> None:
        nonlocal rows
        for child in node.children:
            place(child)
        node.row = fmean(child.row for child in node.children) if node.children else rows
        rows += not node.children

    while left:
        root = _Node(Counter(_key(triple, "subject") for triple in left).most_common(1)[0][0], 0)
        waiting = deque([root])
        while waiting:
            nodes.append(node := waiting.popleft())
            node.is_repeat = node.key in seen
            seen.add(node.key)
            for triple in [one for one in left if _key(one, "subject") == node.key] if node.depth < _DEEPEST else ():
                left.remove(triple)
                node.children.append(_Node(_key(triple, "object"), node.depth + 1, triple))
            waiting += node.children
        place(root)
        rows += 0.3
    return nodes, max(rows, 1)
