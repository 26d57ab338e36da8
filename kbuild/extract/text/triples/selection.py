"""Choosing which wordings of a sentence to report."""

from dataclasses import dataclass

from kbuild.extract.text.triples.analysis import Analysis
from kbuild.extract.text.triples.confidence import Weights, clause_features, probability, triple_features
from kbuild.extract.text.triples.wordings import Triple, predicate_text, wordings

LEAST_EXACT = 0.25  # a guess pays when its chance exceeds half the F1
LEAST_CONFIDENCE = 0.5


@dataclass(slots=True)
class Candidate:
    triple: Triple
    texts: tuple[str, ...]  # subject, predicate, object, further arguments
    features: list[str]


def candidates(analysis: Analysis, sentence: range) -> list[Candidate]:
    """Every distinct wording of every clause."""
    tree = analysis.tree
    found: dict[tuple[str, ...], Candidate] = {}
    for clause in analysis.clauses(sentence):
        shared = clause_features(tree, clause, analysis.stances.of(clause).modality)
        for triple in wordings(tree, clause):
            objects = map(tree.text, (triple.object, *triple.further))
            texts = (tree.text(triple.subject), predicate_text(tree, triple), *objects)
            if texts not in found and all(texts):
                found[texts] = Candidate(triple, texts, shared + triple_features(tree, triple))
    return list(found.values())


def select(offered: list[Candidate], weights: dict[str, Weights]) -> list[tuple[Candidate, float]]:
    """The wordings that carry the sentence, and the most exact wording of each further fact, with confidences."""
    confidences = [probability(weights["central"], candidate.features) for candidate in offered]
    best: dict[tuple[int, int, int, bool], tuple[float, int]] = {}
    for number, (candidate, confidence) in enumerate(zip(offered, confidences, strict=True)):
        triple = candidate.triple
        merit = 1 + confidence if confidence >= LEAST_CONFIDENCE else probability(weights["exact"], candidate.features)
        fact = (triple.subject_head, triple.clause.verb, triple.target.head, triple.shape == "whole")
        if merit > best.get(fact, (LEAST_EXACT, 0))[0]:
            best[fact] = merit, number
    return [(offered[number], confidences[number]) for number in sorted(number for _, number in best.values())]
