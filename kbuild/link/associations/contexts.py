"""From mentions to the contexts in which concepts meet."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kbuild.records.associations import AssociationSettings

Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]

# A longer sentence or paragraph is a list, or text that lost its line breaks. It is cut, as its pairs grow as a square.
_MOST_MENTIONS = 200


@dataclass(frozen=True)
class Occurrences:
    """One entry a mention of a concept, in the order of the text. Sentences and paragraphs count within a document."""

    document: Integers
    paragraph: Integers
    sentence: Integers
    concept: Integers


@dataclass(frozen=True)
class Contexts:
    """Which concepts each context holds: one entry a pair, sorted by context and then by concept."""

    context: Integers
    concept: Integers
    weight: Floats  # how many times each context counts
    frequency: Floats  # for each concept, the weight of the contexts that hold it
    total: float  # the weight of all contexts

    @cached_property
    def bounds(self) -> Integers:
        """Context c has the entries from `bounds[c]` up to `bounds[c + 1]`."""
        return bounds_of(self.context, len(self.weight))

    @cached_property
    def by_concept(self) -> tuple[Integers, Integers]:
        """Bounds and contexts of the same entries, sorted by concept."""
        size = max(len(self.weight), 1)
        contexts = np.sort(self.concept.astype(np.int64) * size + self.context) % size
        return bounds_of(self.concept, len(self.frequency)), contexts

    def holding(self, concept: int) -> Integers:
        """The contexts that hold a concept, in order."""
        bounds, contexts = self.by_concept
        return contexts[bounds[concept] : bounds[concept + 1]]

    def meetings(self, concept: int) -> Floats:
        """For each other concept, the weight of the contexts that it shares with this one."""
        held = self.holding(concept)
        sizes = self.bounds[held + 1] - self.bounds[held]
        entries = np.repeat(self.bounds[held] - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        joint = _sums(self.concept[entries], np.repeat(self.weight[held], sizes), len(self.frequency))
        joint[concept] = 0
        return joint


def bounds_of(groups: Integers, size: int) -> Integers:
    """Where each of `size` groups starts once they are sorted, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(np.bincount(groups, minlength=size))])


def weigh_documents(metadata: Sequence[Sequence[str] | None], settings: AssociationSettings) -> Floats:
    """How many times each document counts, given its "column=value" entries."""
    weights = sorted(settings.document_weights.items())
    return np.array([math.prod(weight for entry, weight in weights if entry in (own or ())) for own in metadata], float)


def find_contexts(
    occurrences: Occurrences, concept_count: int, settings: AssociationSettings, document_weights: Floats | None = None
) -> Contexts:
    """The contexts that hold any concept. Concepts outside the frequency bounds count towards `total` alone."""
    concept = occurrences.concept
    mentions = np.bincount(concept, minlength=concept_count)
    wanted = (mentions >= settings.min_frequency) & (mentions <= (settings.max_frequency or len(concept)))
    weight = np.ones(len(concept)) if document_weights is None else document_weights[occurrences.document]
    context = _passages(occurrences, settings)
    if settings.context == "window":
        # Windows slide over a paragraph and past its ends, so neighbours share `window` of them and distant ones one.
        span = settings.window + 1
        context = ((np.arange(len(context)) + context * settings.window)[:, None] + np.arange(span)).ravel()
        concept, weight = np.repeat(concept, span), np.repeat(weight / settings.window, span)
    context_weight = np.zeros(context.max(initial=-1) + 1)
    context_weight[context] = weight
    size = max(concept_count, 1)
    entries = np.sort((context * size + concept)[wanted[concept] & (weight > 0)])
    context, concept = np.divmod(entries[_starts_run(entries)], size)
    frequency = _sums(concept, context_weight[context], concept_count)
    return Contexts(context, concept, context_weight, frequency, float(context_weight.sum()))


def _passages(occurrences: Occurrences, settings: AssociationSettings) -> Integers:
    """The number of each mention's document, sentence or paragraph. Windows stay inside a paragraph."""
    starts = _starts_run(occurrences.document)
    if settings.context != "document":
        starts |= _starts_run(occurrences.sentence if settings.context == "sentence" else occurrences.paragraph)
    if settings.context in ("sentence", "paragraph"):
        position = np.arange(len(starts))
        starts = (position - np.maximum.accumulate(position * starts)) % _MOST_MENTIONS == 0
    return np.cumsum(starts) - 1


def _starts_run(values: Integers) -> NDArray[np.bool_]:
    starts = np.ones(len(values), np.bool_)
    starts[1:] = values[1:] != values[:-1]
    return starts


def _sums(groups: Integers, weights: Floats, size: int) -> Floats:
    return np.bincount(groups, weights, size).astype(np.float64, copy=False)
