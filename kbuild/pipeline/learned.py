"""Keeping what learners found in the knowledge base's folder, and joining it to the wanted graph."""

from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name

import msgspec

from kbuild.errors import UsageError
from kbuild.files import write_whole
from kbuild.records.curation import Curation
from kbuild.records.graph import Graph, node_id
from kbuild.records.learned import NOTHING_LEARNED, Learned, Outcome
from kbuild.records.taxonomy import Taxonomy

LEARNED_FILE = "learned.json"
TOPICS_FILE = "topics.json"  # apart, since it holds the user's edits and cannot be learned again
SPACE_FILE = "languages.npz"
# For each field of `Learned`, in order, its function `(Graph, Learned) -> Joined`, imported only if it is set.
_JOINERS = {
    "languages": "kbuild.pipeline.languages:with_languages",
    "groups": "kbuild.pipeline.learn_groups:with_groups",
    "taxonomy": "kbuild.pipeline.taxonomy_links:with_taxonomy",
    "types": "kbuild.pipeline.typed:with_types",
    "matches": "kbuild.pipeline.compare_sides:with_matches",
    "topics": "kbuild.pipeline.learn_topics:with_topics",
    "atlases": "kbuild.pipeline.learn_atlas:with_atlases",
    "schema": "kbuild.pipeline.learn_schema:with_schema",  # after the taxonomy, whose classes it may use
}
Learner = Callable[[Graph, Learned], Learned]


def has_learned(folder: Path) -> bool:
    return (folder / LEARNED_FILE).exists() or (folder / TOPICS_FILE).exists()


def read_learned(folder: Path) -> Learned:
    topics = _read(folder / TOPICS_FILE, "Put back a copy; or delete it, which loses your edits of topics.").topics
    learned = _read(folder / LEARNED_FILE, "Delete it, and run the `kbuild learn` commands again.")
    return msgspec.structs.replace(learned, topics=topics)


def _read(path: Path, cure: str) -> Learned:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Learned) if path.exists() else NOTHING_LEARNED
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UsageError(f"{path} is damaged ({error}). {cure}") from error


def write_learned(folder: Path, learned: Learned) -> None:
    parts = {LEARNED_FILE: msgspec.structs.replace(learned, topics={}), TOPICS_FILE: Learned(topics=learned.topics)}
    for name, part in parts.items():
        if part == NOTHING_LEARNED:
            (folder / name).unlink(missing_ok=True)
        else:
            write_whole(folder / name, msgspec.json.encode(part))


def with_decisions(learned: Learned, curation: Curation) -> Learned:
    """With the is-a links that the user has accepted and rejected by now."""
    taxonomy = msgspec.structs.replace(
        learned.taxonomy or Taxonomy(), accepted=curation.is_a, rejected=curation.not_is_a
    )
    return msgspec.structs.replace(learned, taxonomy=None if taxonomy == Taxonomy() else taxonomy)


def with_learned(graph: Graph, learned: Learned) -> tuple[Graph, Learned]:
    """`graph` with what was learned, and `learned` without what has gone."""
    outcomes = []
    for field, joiner in _JOINERS.items():
        if getattr(learned, field):
            graph, learned, more = resolve_name(joiner)(graph, learned)
            outcomes += more
    return with_outcomes(graph, outcomes), learned


def with_outcomes(graph: Graph, outcomes: list[Outcome]) -> Graph:
    import polars as pl

    rows = [{"id": node_id("Learning", outcome.name), **outcome._asdict()} for outcome in outcomes]
    return graph.plus(nodes={"Learning": pl.DataFrame(rows)}) if rows else graph
