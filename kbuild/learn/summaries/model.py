"""The classifiers: which triples belong in a summary, and then which words."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kbuild.learn.summaries.features import Features
from kbuild.learn.summaries.network import chances, fit
from kbuild.learn.summaries.words import Floats, Words, content_of, stems_of
from kbuild.records.summaries import Material, Network, SummaryModel

_TRIPLE_UNITS = 16
_WORD_UNITS = 48
_SENTENCE_BREAK = re.compile(r"\n|(?<=[a-z\d]{3}[.!?]) (?=[A-Z])")


class Scored(NamedTuple):
    words: Words
    triple_scores: Floats
    word_scores: Floats  # how likely the summary has the word
    phrase_scores: Floats  # and has it beside the same neighbours


class Example(NamedTuple):
    material: Material
    summary: str


def scored(material: Material, model: SummaryModel) -> Scored:
    words = Words(material)
    if not words.written:
        return Scored(words, np.zeros(len(material.statements)), np.zeros(0), np.zeros(0))
    features = Features(words)
    triples = _triple_scores(words, features, model.triples)
    return Scored(words, triples, *chances(model.words, features.of_words(triples)).T)


def supported(words: Words, summary: str) -> Floats:
    """1 for a triple if one sentence of `summary` has words of two of its parts, and half of all its words."""
    lines = [content_of(line) for line in _SENTENCE_BREAK.split(summary)]
    labels = []
    for said in words.material.statements:
        parts = words.parts_of(said)
        whole = set().union(*parts)
        touched = (line for line in lines if sum(bool(part & line) for part in parts) >= 2)
        labels.append(any(2 * len(whole & line) >= max(len(whole), 3) for line in touched))
    return np.array(labels, dtype=float)


def train(examples: Sequence[Example], start: SummaryModel | None = None) -> SummaryModel:
    """With `start`, the examples move that model as far as they bear out, so a few of them do no harm."""
    read = [(words, Features(words), summary) for material, summary in examples if (words := Words(material)).written]
    stated = [one for one in read if one[0].material.statements]
    triples = fit(
        np.vstack([features.of_triples() for _, features, _ in stated]),
        np.concatenate([supported(words, summary) for words, _, summary in stated])[:, None],
        _TRIPLE_UNITS,
        start.triples if start else None,
    )
    rows = np.vstack([features.of_words(_triple_scores(words, features, triples)) for words, features, _ in read])
    labels = np.vstack([_reused(words, summary) for words, _, summary in read])
    return SummaryModel(triples, fit(rows, labels, _WORD_UNITS, start.words if start else None))


def _reused(words: Words, summary: str) -> Floats:
    """For each word: whether the summary has it, and a half for each neighbour that it has it with."""
    numbers = [words.numbers.get(stem, -1) for stem in stems_of(summary)]
    pairs = set(pairwise(numbers))
    paired = [pair in pairs for pair in pairwise(words.stem.tolist())]
    return np.column_stack([np.isin(words.stem, numbers), np.r_[paired, 0] / 2 + np.r_[0, paired] / 2])


def _triple_scores(words: Words, features: Features, network: Network) -> Floats:
    return chances(network, features.of_triples())[:, 0] if words.material.statements else np.zeros(0)
