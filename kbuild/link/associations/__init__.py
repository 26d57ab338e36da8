"""Which concepts go together. Importing this package loads neither numba nor polars."""

from kbuild.link.associations.agreement import measure_agreement
from kbuild.link.associations.contexts import Contexts, find_contexts, weigh_documents
from kbuild.link.associations.edges import concept_space, corpus_contexts, link_associations
from kbuild.link.associations.relatedness import relatedness
from kbuild.link.associations.scoring import associates_of, joint_pmi, rank_counts, score_pair

__all__ = [
    "Contexts",
    "associates_of",
    "concept_space",
    "corpus_contexts",
    "find_contexts",
    "joint_pmi",
    "link_associations",
    "measure_agreement",
    "rank_counts",
    "relatedness",
    "score_pair",
    "weigh_documents",
]
