"""The whole concept space of a corpus or a selection, as edges."""

from typing import TYPE_CHECKING

import numpy as np

from kbuild.link.associations.contexts import Contexts, Occurrences, find_contexts, weigh_documents
from kbuild.link.associations.limits import limits_for
from kbuild.link.associations.scoring import rounded_counts, rounded_weights
from kbuild.records.associations import AssociationSettings
from kbuild.records.findings import Corpus

if TYPE_CHECKING:
    import polars as pl


def link_associations(
    corpus: Corpus, mentions: "pl.DataFrame", concept_count: int, settings: AssociationSettings
) -> "pl.DataFrame":
    """The `concept_space` of a corpus whose mentions have a nullable `concept`."""
    return concept_space(corpus_contexts(corpus, mentions, concept_count, settings), settings)


def corpus_contexts(
    corpus: Corpus, mentions: "pl.DataFrame", concept_count: int, settings: AssociationSettings
) -> Contexts:
    """The contexts of a corpus whose mentions have a nullable `concept`."""
    linked = mentions.select("document", "start", "sentence", "concept").drop_nulls("concept")
    linked = linked.sort("document", "start", "concept")
    document, sentence, concept = (linked[column].to_numpy() for column in ("document", "sentence", "concept"))
    first_sentence = np.searchsorted(corpus.sentences["document"].to_numpy(), np.arange(len(corpus.documents)))
    paragraph = corpus.sentences["paragraph"].to_numpy()[first_sentence[document] + sentence]
    weights = weigh_documents(corpus.documents["metadata"].to_list(), settings) if settings.document_weights else None
    return find_contexts(Occurrences(document, paragraph, sentence, concept), concept_count, settings, weights)


def concept_space(contexts: Contexts, settings: AssociationSettings) -> "pl.DataFrame":
    """Each concept's best associates: `start`, `end`, `weight`, `count` and `rank`, sorted by `start` and `rank`."""
    import polars as pl

    from kbuild.link.associations.kernel import Sparse, best_neighbours

    bounds, held = contexts.by_concept
    best = best_neighbours(
        Sparse(bounds, held, contexts.weight[held]),
        Sparse(contexts.bounds, contexts.concept, np.ones(len(held))),
        contexts.frequency,
        limits_for(settings, contexts.total),
        settings,
    )
    start, place = kept = np.nonzero(best.joint)
    columns = {
        "start": start,
        "end": best.end[kept],
        "weight": rounded_weights(best.score[kept]),
        "count": rounded_counts(best.joint[kept]),
        "rank": place + 1,
    }
    return pl.DataFrame(columns).with_columns(pl.exclude("weight").cast(pl.Int32))
