"""From the stored places to all that a picture of the atlas shows."""

from itertools import cycle

import numpy as np
import polars as pl

from kbuild.learn.items import ItemMatrix, Numbers
from kbuild.learn.naming import name_of
from kbuild.learn.regions import Region, density_of, regions_of
from kbuild.learn.topic_tree import divide
from kbuild.records.retrieval import AtlasResult
from kbuild.records.rows import Row, Rows

_COLOURS = ("#2f78c4", "#e8790c", "#2a9d55", "#d6404e", "#8a5cc9", "#0fa3b1", "#d957a8", "#b39700", "#8c5a3c",
            "#27408b", "#7cb518", "#f4977a", "#5e2a63", "#6fb7e9", "#14614a", "#9c1c3d", "#b79ce0", "#e3b84f",
            "#55d0a8", "#5f6b7a")  # fmt: skip


def atlas_of(matrix: ItemMatrix, of: str, rows: Numbers, places: list[Row], topics: list[Row]) -> AtlasResult:
    """Of the items in `rows`. `places` and `topics` are rows of the queries `places` and `atlas-topics`."""
    place_of = {row["id"]: (row["x"], row["y"]) for row in places}
    rows = np.array([row for row in rows if matrix.ids[row] in place_of], np.int64)
    ids = [matrix.ids[row] for row in rows]
    at = np.array([place_of[item] for item in ids]).reshape(-1, 2)
    topic_of: dict[str, int] = {}
    shown, legend = set(ids), Rows(("name", "size", "colour", "key", "id"))
    for topic, colour in zip(topics or _themes(matrix), cycle(_COLOURS)):
        if members := shown.intersection(topic["items"]).difference(topic_of):
            topic_of |= dict.fromkeys(members, len(legend))
            legend.append(
                {"name": topic["name"], "size": len(members), "colour": colour, "key": topic["key"], "id": topic["id"]}
            )
    sources = pl.col("sources")  # names, and the paths that end in them
    points = matrix.items[rows].select(
        "id",
        "name",
        x=at[:, 0],
        y=at[:, 1],
        topic=pl.Series([topic_of.get(item) for item in ids], dtype=pl.Int64),
        source=sources.list.get(sources.list.eval(pl.element().str.len_chars()).list.arg_min(), null_on_oob=True),
        date="date",
    )
    return AtlasResult(
        of=of,
        points=Rows(points.columns, points.to_dicts()),
        topics=legend,
        regions=Rows(Region._fields, (region._asdict() for region in regions_of(matrix, rows, at))),
        density=density_of(at),
    )


def _themes(matrix: ItemMatrix) -> list[Row]:
    """For a graph in which no topics are learned."""
    labels = divide(matrix.vectors)
    themes = []
    for label in range(labels.max() + 1):
        rows, others = np.flatnonzero(labels == label), np.flatnonzero(labels != label)
        name = name_of(matrix, rows, others) or "Other"
        themes.append({"name": name, "key": None, "id": None, "items": [matrix.ids[row] for row in rows]})
    return themes
