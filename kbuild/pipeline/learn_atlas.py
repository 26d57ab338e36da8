"""Laying out the atlas, and keeping a place for every item through later loads."""

import numpy as np
import polars as pl
from msgspec.structs import replace

from kbuild.errors import UsageError
from kbuild.learn.items import Dense, one_thread
from kbuild.pipeline.items import item_ids, matrix_of
from kbuild.progress import SILENT, Progress
from kbuild.records.graph import Graph, node_id
from kbuild.records.languages import Lexicon
from kbuild.records.learned import Joined, Learned, Outcome
from kbuild.records.retrieval import Map, Point

_STALE = 0.2  # the share of latecomers at which a new layout is due
_OUTGROWN = 0.5  # and at which a load makes it


def learn_atlas(graph: Graph, of: str, lexicon: Lexicon | None, progress: Progress) -> Map:
    from kbuild.learn.layout import lay_out
    from kbuild.learn.tsne import STEPS

    matrix = matrix_of(graph, of, lexicon)
    if not len(matrix):
        raise UsageError(f"The graph has no {of}. Load some, or choose other items with --of.")
    with progress.task("Moving the points", total=STEPS) as advance, one_thread():
        return Map(_by_id(matrix.ids, lay_out(matrix.dense.astype(np.float32), advance)))


def with_atlases(graph: Graph, learned: Learned) -> Joined:
    atlases, outcomes = {}, []
    for of, earlier in learned.atlases.items():
        if atlas := _updated(earlier, graph, of, learned.languages):
            atlases[of] = atlas
            node = node_id("Atlas", of)
            rows = [(node, item, *place) for item, place in atlas.places.items()]
            graph = graph.plus(
                nodes={"Atlas": pl.DataFrame({"id": [node], "name": [of]})},
                relationships={"PLACES": pl.DataFrame(rows, schema=["start", "end", "x", "y"], orient="row")},
            )
            stale = atlas.latecomers > _STALE * len(rows)
            outcomes.append(Outcome(f"places of {of}", f"atlas --of {of} --fresh", len(rows), stale))
    return Joined(graph, replace(learned, atlases=atlases), outcomes)


def _updated(atlas: Map, graph: Graph, of: str, lexicon: Lexicon | None) -> Map | None:
    """None if the graph no longer has such items."""
    ids = item_ids(graph, of)
    kept = {item: atlas.places[item] for item in ids if item in atlas.places}
    if len(kept) == len(ids):
        return Map(kept, atlas.latecomers) if kept else None
    if atlas.latecomers + len(ids) - len(kept) > _OUTGROWN * len(ids):
        return learn_atlas(graph, of, lexicon, SILENT)
    from kbuild.learn.layout import place_among

    matrix, new = matrix_of(graph, of, lexicon), [item for item in ids if item not in kept]
    vectors = matrix.dense.astype(np.float32)
    with one_thread():
        places = place_among(vectors[matrix.rows(new)], vectors[matrix.rows(kept)], np.array(list(kept.values())))
    return Map(dict(sorted((kept | _by_id(new, places)).items())), atlas.latecomers + len(new))


def _by_id(ids: list[str], places: Dense) -> dict[str, Point]:
    return {item: (round(x, 5), round(y, 5)) for item, (x, y) in zip(ids, places.tolist(), strict=True)}
