"""Fitting the shipped model to the user's own pairs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from kbuild.learn.taxonomy.between import features
from kbuild.learn.taxonomy.judge import Judge, fitted
from kbuild.learn.taxonomy.signals import Evidence, Signals
from kbuild.records.hierarchy import ancestors, parents_of
from kbuild.records.taxonomy import Term

Labelled = Mapping[tuple[Term, Term], bool]
_PULL = 2.0  # towards the shipped weights
_DAMP = 1.0
_LEAST_PAIRS = 2  # that have a feature


def closed_world(judge: Judge, links: Sequence[tuple[Term, Term]]) -> Labelled:
    """A taxonomy's verdict on each two of its terms that are a candidate or stand close in the texts."""
    if not links:
        return {}
    terms = {term.phrase: term for link in links for term in link}
    parents = parents_of((narrower.phrase, broader.phrase) for narrower, broader in links)
    pairs = {(narrower.phrase, broader.phrase) for narrower, broader in judge.candidates(list(terms.values()))}
    pairs |= {order for pair in judge.evidence.usage.gaps if terms.keys() >= set(pair) for order in (pair, pair[::-1])}
    return {(terms[first], terms[second]): second in ancestors(parents, first) for first, second in sorted(pairs)}


def trained(judge: Judge, labelled: Labelled) -> Judge:
    """The weights see each pair through a β that was fitted to the other half, or they would overrate it."""
    if not labelled:
        return judge
    # Both orders of a pair have the same words between them, so they stay in one half.
    halves: tuple[dict[tuple[Term, Term], bool], ...] = ({}, {})
    numbers: dict[frozenset[Term], int] = {}
    for pair, label in labelled.items():
        halves[numbers.setdefault(frozenset(pair), len(numbers)) % 2][pair] = label
    rows: list[Signals] = []
    labels: list[bool] = []
    for half, other in (halves, halves[::-1]):
        evidence = _with_words_of(judge.evidence, other)
        rows += [evidence.signals(*pair) for pair in half]
        labels += half.values()
    return Judge(_with_words_of(judge.evidence, labelled), fitted(rows, labels, judge.weights, _PULL), judge.term_of)


def _with_words_of(evidence: Evidence, labelled: Labelled) -> Evidence:
    rows = {pair: found for pair in labelled if (found := features(evidence.usage.gaps, *(t.phrase for t in pair)))}
    if not rows:
        return evidence
    between = evidence.between.trained(list(rows.values()), [labelled[p] for p in rows], least=_LEAST_PAIRS, damp=_DAMP)
    return replace(evidence, between=between)
