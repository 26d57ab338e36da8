"""Names, keywords and typical items of topics."""

import hashlib

import numpy as np
from msgspec.structs import replace

from kbuild.learn.items import ItemMatrix, Numbers
from kbuild.learn.naming import name_of
from kbuild.learn.ontology.draft import Draft
from kbuild.learn.ontology.likeness import direction, likeness_to_own
from kbuild.records.ontology import Description, Ontology

_TYPICAL = 5


def described(draft: Draft) -> Ontology:
    """With scores and descriptions. Only what an edit has touched is described again."""
    ontology, matrix, outline = draft.ontology, draft.matrix, draft.outline()
    named = matrix.mentions.fingerprint if matrix.mentions else ""
    held, descriptions = draft.all_rows(), {}
    for topic in outline.below(draft.root):
        rows, parent = held[topic], draft.topics[topic].parent
        if not (len(rows) or any(draft.topics[part].name for part in outline.below(topic))):
            continue
        others = np.setdiff1d(held[parent], rows, assume_unique=True) if parent else rows[:0]
        earlier = ontology.descriptions.get(topic)
        if not earlier or earlier.basis != _basis(matrix, rows, others):
            descriptions[topic] = describe(matrix, rows, others)
        elif ontology.named != named:
            descriptions[topic] = replace(earlier, name=_name(matrix, rows, others, earlier.typical))
        else:
            descriptions[topic] = earlier
    ontology.scores = dict(zip(matrix.ids, (likeness_to_own(draft).clip(0, 1).round(2) + 0.0).tolist(), strict=True))
    ontology.descriptions, ontology.seen, ontology.named = descriptions, matrix.fingerprint, named
    return ontology


def describe(matrix: ItemMatrix, rows: Numbers, others: Numbers) -> Description:
    """`others` are the items of its siblings."""
    tfidf = matrix.tfidf
    closest = rows[np.argsort(-(tfidf[rows] @ direction(tfidf, rows)).round(5), kind="stable")]
    typical = matrix.items["name"].gather(closest[: 20 * _TYPICAL]).unique(maintain_order=True).head(_TYPICAL).to_list()
    name = _name(matrix, rows, others, typical)
    keywords, distinctive = matrix.keywords(rows), matrix.distinctive(rows, others)
    return Description(_basis(matrix, rows, others), name, keywords, distinctive, typical)


def _name(matrix: ItemMatrix, rows: Numbers, others: Numbers, typical: list[str]) -> str:
    return name_of(matrix, rows, others) or "".join(typical[:1]) or "Empty"


def _basis(matrix: ItemMatrix, rows: Numbers, others: Numbers) -> str:
    content = b"|".join((matrix.fingerprint.encode(), rows.tobytes(), others.tobytes()))
    return hashlib.blake2b(content, digest_size=8).hexdigest()
