"""Topic ontologies in every build."""

import dataclasses

from msgspec.structs import replace

from kbuild.link.ontology import with_ontologies
from kbuild.pipeline.items import fingerprint_of, fingerprint_of_concepts, matrix_of, mentions_of
from kbuild.records.graph import Graph
from kbuild.records.learned import Joined, Learned, Outcome


def with_topics(graph: Graph, learned: Learned) -> Joined:
    ontologies = {}
    for of, ontology in learned.topics.items():
        if ontology.named != fingerprint_of_concepts(graph) or ontology.seen != fingerprint_of(
            graph, of, learned.languages
        ):
            from kbuild.learn.ontology.describing import described
            from kbuild.learn.ontology.draft import Draft
            from kbuild.learn.ontology.placing import follow_items

            matrix = matrix_of(graph, of, learned.languages)
            draft = Draft(of, dataclasses.replace(matrix, mentions=mentions_of(graph, of, matrix)), ontology)
            follow_items(draft)
            ontology = described(draft)
        if ontology.scores or any(subject.edited for subject in ontology.topics.values()):
            ontologies[of] = ontology
    return joined_topics(graph, replace(learned, topics=ontologies))


def joined_topics(graph: Graph, learned: Learned) -> Joined:
    """For ontologies that are in step with the graph's items."""
    outcomes = [
        Outcome(f"topics of {of}", f"learn topics --of {of}", len(ontology.scores), ontology.is_stale)
        for of, ontology in learned.topics.items()
    ]
    return Joined(with_ontologies(graph, learned.topics.values()), learned, outcomes)
