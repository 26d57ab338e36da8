"""The block matrix as a picture: for each group of predicates, types of subjects by types of objects."""

import math
from pathlib import Path

import numpy as np
from matplotlib.colors import LogNorm

from kbuild.drawing.figures import figure_at
from kbuild.drawing.labels import cut
from kbuild.records.rows import Rows

_TYPES, _PANELS, _ACROSS = 32, 12, 4
_LABEL, _TITLE = 58, 44  # characters


def write_blocks(types: Rows, relations: Rows, blocks: Rows, path: Path) -> None:
    """The types and groups with the most facts."""
    places = {row["key"]: place for place, row in enumerate(types[:_TYPES])}
    counts = {row["key"]: np.zeros((len(places),) * 2) for row in relations[:_PANELS]}
    for block in blocks:
        if block["relation"] in counts and {block["subject_type"], block["object_type"]} <= places.keys():
            counts[block["relation"]][places[block["subject_type"]], places[block["object_type"]]] = block["facts"]
    across, down = min(_ACROSS, len(counts)), math.ceil(len(counts) / _ACROSS)
    side = max(3, 0.13 * len(places))
    with figure_at(path, 4.5 + side * across, 1 + (side + 0.6) * down, "block matrix", trimmed=False) as figure:
        figure.set_layout_engine("constrained")
        panels = figure.subplots(down, across, squeeze=False, sharey=True)
        shades = LogNorm(0.5, max(2, *(matrix.max() for matrix in counts.values())))
        labels = [f"{cut(row['name'], _LABEL)}  {place}" for place, row in enumerate(types[:_TYPES], 1)]
        for axes, relation in zip(panels.flat, relations[:_PANELS], strict=False):
            image = axes.imshow(counts[relation["key"]], cmap="Blues", norm=shades)
            axes.set_title(f"{relation['key']}\n{cut(relation['name'], _TITLE)}", fontsize=9)
            axes.set_xticks(range(len(places)), map(str, range(1, len(places) + 1)))
            axes.set_yticks(range(len(places)), labels)
            axes.tick_params(length=0, labelsize=7)
            axes.tick_params("x", labelrotation=90 * (len(places) > 16))
        for axes in panels.flat[len(counts) :]:
            axes.remove()
        figure.colorbar(image, ax=figure.axes, label="facts", shrink=0.4, format="%g")
        figure.suptitle(
            f"Facts from subjects (rows) to objects (columns)\n{len(places)} of {len(types)} types, "
            f"{len(counts)} of {len(relations)} groups of predicates"
        )
