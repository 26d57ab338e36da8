"""One probability from all the signals."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from math import exp

import numpy as np

from kbuild.learn.regression import regression
from kbuild.learn.taxonomy.signals import GENERALITY, Evidence, Signals, heads_of
from kbuild.records.hierarchy import parents_of
from kbuild.records.mentions import TERM
from kbuild.records.taxonomy import Term

_LEAST_SHARE = 0.05  # of a word's uses, for WordNet to propose a link
_LEAST_STEP = 0.3  # the probability of a link that a chain may take
_LONGEST_CHAIN = 3


def fitted(rows: Sequence[Signals], labels: Sequence[bool], prior: Mapping[str, float], pull: float) -> Signals:
    """The weights of a logistic regression, drawn towards `prior` with the strength `pull`."""
    names = sorted({*prior, *(name for row in rows for name in row)})
    values = np.array([[row.get(name, 0.0) for name in names] for row in rows])
    start = np.array([prior.get(name, 0.0) for name in names])
    weights = regression(values, np.array(labels, dtype=float), start, pull)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def probability(signals: Signals, weights: Mapping[str, float]) -> float:
    return 1 / (1 + exp(-sum(weights.get(name, 0.0) * value for name, value in signals.items())))


class Judge:
    def __init__(self, evidence: Evidence, weights: Mapping[str, float], term_of: Callable[[str], Term]) -> None:
        self.evidence, self.weights, self.term_of = evidence, weights, term_of
        self._steps = cache(self._likely_parents)
        self._stated = defaultdict(list)
        for narrower, broader in evidence.facts:
            self._stated[narrower].append(broader)

    def direct(self, narrower: Term, broader: Term) -> float:
        return probability(self.evidence.signals(narrower, broader), self.weights)

    def generality(self, signals: Signals) -> float:
        """What the signals of direction add to the logit."""
        return sum(self.weights[name] * signals.get(name, 0.0) for name in GENERALITY)

    def at_any_depth(self, narrower: Term, broader: Term, steps: int = _LONGEST_CHAIN) -> float:
        """The likeliest of the link itself and the chains that give it: a motor neuron is a neuron, so a cell."""
        if narrower.phrase == broader.phrase:
            return 0.0
        best = self.direct(narrower, broader)
        if steps == 1:
            return best
        wordnet = self.evidence.wordnet
        for step, middle in self._steps(narrower):
            if step > best:
                synonymy = wordnet.share(wordnet.senses(middle.phrase), broader.phrase)
                best = max(best, step * synonymy, step * self.at_any_depth(middle, broader, steps - 1))
        modifier, _, head = broader.phrase.rpartition(" ")
        if modifier and narrower.phrase.startswith(f"{modifier} "):  # a lung cancer is a lung disease
            rest = self.term_of(narrower.phrase.removeprefix(f"{modifier} "))
            best = max(best, self.at_any_depth(rest, self.term_of(head), steps - 1))
        return best

    def _likely_parents(self, term: Term) -> list[tuple[float, Term]]:
        steps = [(self.direct(term, parent), parent) for parent in map(self.term_of, self._proposed(term))]
        return sorted((step for step in steps if step[0] >= _LEAST_STEP), key=lambda step: -step[0])

    def _proposed(self, term: Term) -> list[str]:
        """The classes that its own name and the texts give it."""
        return sorted(
            {*heads_of(term), *self.evidence.claims(term), *self._stated.get(term.phrase, ())} - {term.phrase}
        )

    def candidates(self, terms: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
        """The pairs that a name, a wording or WordNet speaks for. WordNet proposes only terms that share a passage."""
        classes = {term.phrase: term for term in terms if term.kind == TERM}
        wordnet, passages = self.evidence.wordnet, self.evidence.usage.passages
        meant_by = defaultdict(list)
        for phrase in classes:
            for synset, share in wordnet.senses(phrase).items():
                if not wordnet.is_vague(synset):
                    meant_by[synset].append((phrase, share))
        worded = parents_of(self.evidence.between.telling(self.evidence.usage.gaps))
        for term in terms:
            near = passages.get(term.phrase, set())
            known = {
                phrase
                for synset, above in self.evidence.above(term).items()
                for phrase, share in meant_by.get(synset, ())
                if above * share >= _LEAST_SHARE and not near.isdisjoint(passages.get(phrase, ()))
            }
            for phrase in sorted({*known, *self._proposed(term), *worded.get(term.phrase, ())} - {term.phrase}):
                if phrase in classes:
                    yield term, classes[phrase]
