"""Topic ontologies as `Topic` nodes."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import polars as pl

from kbuild.records.graph import Graph
from kbuild.records.ontology import Ontology
from kbuild.records.outline import Outline

_COLUMNS: dict[str, Any] = {
    **dict.fromkeys(("id", "parent", "name", "key", "network"), pl.String),
    **dict.fromkeys(("level", "position", "size"), pl.Int64),
    **dict.fromkeys(("central", "keywords", "distinctive"), pl.List(pl.String)),
    "edited": pl.Boolean,
}
_PLACES = {"start": pl.String, "end": pl.String, "score": pl.Float64}


def with_ontologies(graph: Graph, ontologies: Iterable[Ontology]) -> Graph:
    for ontology in ontologies:
        topics = _topics(ontology)
        items = list(ontology.scores)
        places = [items, [ontology.places[item] for item in items], list(ontology.scores.values())]
        relationships = {
            "SUBTOPIC_OF": topics.select(start="id", end="parent").drop_nulls(),
            "IN_TOPIC": pl.DataFrame(places, schema=_PLACES, orient="col"),
        }
        graph = graph.plus(nodes={"Topic": topics}, relationships=relationships)
    return graph


def name_of(ontology: Ontology, topic: str) -> str:
    subject, description = ontology.topics[topic], ontology.descriptions.get(topic)
    return subject.name or (description.name if subject.parent and description else f"All {ontology.of}")


def _topics(ontology: Ontology) -> pl.DataFrame:
    outline, sizes = Outline(ontology.of, ontology.topics), Counter(map(ontology.places.get, ontology.scores))
    shown = [topic for topic in outline.below(outline.root) if topic in ontology.descriptions]
    rows = []
    for position, topic in enumerate(shown):
        subject, description = ontology.topics[topic], ontology.descriptions[topic]
        rows.append(
            (
                *(topic, subject.parent, name_of(ontology, topic), outline.key(topic), ontology.of),
                *(len(outline.above(topic)) - 1, position, sum(sizes[part] for part in outline.below(topic))),
                *(description.typical, description.keywords, description.distinctive, subject.edited),
            )
        )
    return pl.DataFrame(rows, schema=_COLUMNS, orient="row")
