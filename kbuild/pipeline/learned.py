"""Keeping what learners found in the knowledge base's folder, and joining it to the wanted graph."""

from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name

import msgspec

from kbuild.errors import UsageError
from kbuild.files import write_whole
from kbuild.records.curation import Curation
from kbuild.records.graph import Graph, node_id
from kbuild.records.learned import NOTHING_LEARNED, Learned
from kbuild.records.taxonomy import Taxonomy

LEARNED_FILE = "learned.json"
# For each field of `Learned`, in order, its function `(Graph, Learned) -> Joined`, imported only if it is set.
_JOINERS = {
    "groups": "kbuild.pipeline.learn_groups:with_groups",
    "taxonomy": "kbuild.pipeline.taxonomy_links:with_taxonomy",
    "types": "kbuild.pipeline.typed:with_types",
    "matches": "kbuild.pipeline.compare_sides:with_matches",
    "atlases": "kbuild.pipeline.learn_atlas:with_atlases",
    "schema": "kbuild.pipeline.learn_schema:with_schema",  # after the taxonomy, whose classes it may use
}
Learner = Callable[[Graph, Learned], Learned]


def read_learned(folder: Path) -> Learned:
    path = folder / LEARNED_FILE
    try:
        return msgspec.json.decode(path.read_bytes(), type=Learned) if path.exists() else NOTHING_LEARNED
    except msgspec.DecodeError as error:
        raise UsageError(
            f"{path} is damaged ({error}). Delete it, and run the `kbuild learn` commands again."
        ) from error


def write_learned(folder: Path, learned: Learned) -> None:
    if learned == NOTHING_LEARNED:
        (folder / LEARNED_FILE).unlink(missing_ok=True)
    else:
        write_whole(folder / LEARNED_FILE, msgspec.json.encode(learned))


def with_decisions(learned: Learned, curation: Curation) -> Learned:
    """With the is-a links that the user has accepted and rejected by now."""
    taxonomy = msgspec.structs.replace(
        learned.taxonomy or Taxonomy(), accepted=curation.is_a, rejected=curation.not_is_a
    )
    return msgspec.structs.replace(learned, taxonomy=None if taxonomy == Taxonomy() else taxonomy)


def with_learned(graph: Graph, learned: Learned) -> tuple[Graph, Learned]:
    """`graph` with what was learned, and `learned` without what has gone."""
    import polars as pl

    rows = []
    for field, joiner in _JOINERS.items():
        if getattr(learned, field):
            graph, learned, outcomes = resolve_name(joiner)(graph, learned)
            rows += [{"id": node_id("Learning", outcome.name), **outcome._asdict()} for outcome in outcomes]
    return graph.plus(nodes={"Learning": pl.DataFrame(rows)}) if rows else graph, learned
