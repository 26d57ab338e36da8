"""Choosing which wordings of a sentence to report."""

from collections.abc import Hashable
from dataclasses import dataclass

from kbuild.extract.text.triples.analysis import Analysis
from kbuild.extract.text.triples.clauses import Clause
from kbuild.extract.text.triples.confidence import Weights, clause_features, merit, probability, triple_features
from kbuild.extract.text.triples.tree import Tree
from kbuild.extract.text.triples.wordings import Triple, predicate_text, wordings

LEAST_EXACT = 0.18  # a guess pays when its chance is about half the F1
LEAST_CENTRAL = 0.5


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
        if _is_fragment(tree, clause):
            continue
        shared = clause_features(tree, clause, analysis.stances.of(clause).modality)
        for triple in wordings(tree, clause):
            objects = map(tree.text, (triple.object, *triple.further))
            texts = (tree.text(triple.subject), predicate_text(tree, triple), *objects)
            if texts not in found and all(texts):
                found[texts] = Candidate(triple, texts, shared + triple_features(tree, triple))
    return list(found.values())


def _is_fragment(tree: Tree, clause: Clause) -> bool:
    """Neither "Ada, to buy, Beta" nor "which, bought, Beta" reads as a statement."""
    return tree.tag[clause.subject] in ("WDT", "WP") or any(tree.tag[word] == "TO" for word in clause.words[:1])


def select(offered: list[Candidate], weights: dict[str, Weights]) -> list[tuple[Candidate, float]]:
    """The wordings that carry the sentence, and the most exact wording of each further fact, with their merits."""
    central = [probability(weights["central"], candidate.features) for candidate in offered]
    exact = [probability(weights["exact"], candidate.features) for candidate in offered]
    claims = [1 + chance if chance >= LEAST_CENTRAL else other for chance, other in zip(central, exact, strict=True)]
    told: set[Hashable] = set()
    chosen = []
    for number in sorted(range(len(offered)), key=lambda number: -claims[number]):
        if claims[number] >= LEAST_EXACT and told.isdisjoint(marks := _marks(offered[number])):
            told.update(marks)
            chosen.append(number)
    return [(offered[number], merit(central[number], exact[number])) for number in sorted(chosen)]


def _marks(candidate: Candidate) -> tuple[Hashable, Hashable]:
    """Two wordings say the same if they tie the same heads, or share out the same words differently."""
    triple, (subject, *rest) = candidate.triple, candidate.texts
    heads = (triple.subject_head, triple.clause.verb, triple.target.head, bool(triple.further))
    return heads, (subject, *sorted(" ".join(rest).split()))
