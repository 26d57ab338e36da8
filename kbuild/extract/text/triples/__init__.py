"""Open extraction of triples from a dependency parse. docs/facts.md describes the method."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from kbuild.extract.text.triples.analysis import Analysis
from kbuild.extract.text.triples.confidence import confidence_of, shipped_weights
from kbuild.extract.text.triples.normal import is_reversed, normal_predicate
from kbuild.extract.text.triples.selection import candidates, select

if TYPE_CHECKING:
    from spacy.tokens import Doc


def triple_rows(doc: "Doc") -> Iterator[dict[str, Any]]:
    """One row a triple: first in the sentence's own words, then in normal form."""
    analysis = Analysis(doc)
    tree = analysis.tree
    for sentence in tree.sentences:
        text = doc[sentence.start : sentence.stop].text.strip()
        for candidate, merit in select(candidates(analysis, sentence), shipped_weights()):
            subject, predicate, object_, *further = candidate.texts
            clause, target = candidate.triple.clause, candidate.triple.target
            stance, swapped = analysis.stances.of(clause), is_reversed(clause, target)
            yield {
                "sentence": text,
                "subject": subject,
                "predicate": predicate,
                "object": object_,
                "arguments": further,
                "confidence": round(confidence_of(shipped_weights()["scale"], merit), 3),
                "normal_subject": object_ if swapped else subject,
                "normal_predicate": normal_predicate(tree, clause, target),
                "normal_object": subject if swapped else object_,
                "negated": stance.negated,
                "modality": stance.modality,
                "speaker": analysis.speaker(stance),
            }
