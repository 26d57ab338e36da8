"""Relations between concepts, from where their instances lie.

After Tegos, Karkaletsis and Potamianos, "Learning of Semantic Relations between Ontology Concepts using Statistical
Techniques" (2008).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kbuild.errors import UsageError
from kbuild.learn.cardinalities import PAIR, by_documents, over_corpus
from kbuild.records.relations import CARDINALITIES, WEIGHTED, Instance, Relation, Schema

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

MOST_OVERLAPS = 20_000_000
_NEIGHBOURS = 3.4  # that the window gives an instance, on average
_REACH = 4  # the window is at most this many times the distance within which most instances have a neighbour
_NEAR, _BOUNDING, _BETWEEN = 1.0, 3.0, 0.1  # the weights of overlaps
_RIVAL = 0.8  # of the best score, for a further partner
_LEAST_INSTANCES = 3


class _Spans(NamedTuple):
    """One entry an instance, in the order of documents and offsets."""

    document: Integers
    concept: Integers
    identity: Integers
    start: Integers
    end: Integers
    left: Integers  # of its extent, which for a plain instance is its span
    right: Integers
    is_compound: NDArray[np.bool_]


def semantic_correlation(conditional: Floats, source_prior: Floats, target_prior: Floats) -> Floats:
    """S(i → j) = P(j|i) · (1 + log₁₀(P(j|i) / (P(i) · P(j))))"""
    information: Floats = np.log10(conditional / (source_prior * target_prior))
    return conditional * (1 + information)


def learn_schema(documents: Sequence[Sequence[Instance]], window: int | None = None, method: str = WEIGHTED) -> Schema:
    """Relate each concept to its best partners. `window` widens plain instances by that many characters each way."""
    names = sorted({instance.concept for instances in documents for instance in instances})
    spans = _spans(documents, names)
    window = _window_for(spans) if window is None else window
    overlaps = _overlaps(spans, window, weighted=method == WEIGHTED)
    pairs = overlaps.group_by("source", "target").agg(
        pl.col("weight").sort().sum(), documents=pl.col("document").n_unique(), support=pl.col("first").n_unique()
    )
    pairs = pairs.sort("source", "target")
    source, target = pairs["source"].to_numpy(), pairs["target"].to_numpy()
    counts = pairs["weight" if method == WEIGHTED else "documents"].to_numpy().astype(np.float64)
    totals = np.bincount(source, counts, len(names))
    share, priors = counts / totals[source], totals / (totals.sum() or 1)
    score = pl.col("score")
    # A further partner must come close to the best, and not merely be common everywhere.
    is_rival = (score >= _RIVAL * score.max().over("source")) & (pl.col("share") > pl.col("prior"))
    chosen = (
        pairs.with_columns(
            share=share, prior=priors[target], score=semantic_correlation(share, priors[source], priors[target])
        )
        # A few stray annotations make no relation, unless a few are all there is.
        .filter(pl.col("support") >= (pl.col("support").max() / 10).clip(1, _LEAST_INSTANCES))
        .sort("source", -score, "target")
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("source"))
        .filter((pl.col("rank") == 1) | (is_rival & (method == WEIGHTED)))
    )
    has_identities = any(instance.identity for instances in documents for instance in instances)
    cardinalities = over_corpus if has_identities and method == WEIGHTED else by_documents
    votes = cardinalities(overlaps.join(chosen, on=PAIR, how="semi"))
    rows = chosen.join(votes, on=PAIR, maintain_order="left").iter_rows(named=True)
    relations = [
        Relation(
            source=names[row["source"]],
            target=names[row["target"]],
            score=round(row["score"], 3),
            share=round(row["share"], 3),
            cardinality=CARDINALITIES[row["vote"]],
            documents=row["documents"],
            rank=row["rank"],
        )
        for row in rows
    ]
    return Schema(dict(zip(names, np.bincount(spans.concept).tolist(), strict=True)), relations, window)


def _spans(documents: Sequence[Sequence[Instance]], names: list[str]) -> _Spans:
    concepts = {name: number for number, name in enumerate(names)}
    identities: dict[object, int] = {}
    rows = []
    for document, instances in enumerate(documents):
        # Events that share a trigger differ in their extents, but are one instance to a cardinality.
        for concept, start, end, extent, identity in instances:
            number = identities.setdefault(identity or (document, concept, start, end), len(identities))
            rows.append((document, concepts[concept], number, start, end, *(extent or (start, end)), bool(extent)))
    table = np.array(rows, dtype=np.int64).reshape(-1, len(_Spans._fields))
    columns = table[np.lexsort((table[:, 4], table[:, 3], table[:, 0]))].T
    return _Spans._make([*columns[:-1], columns[-1] > 0])


def _window_for(spans: _Spans) -> int:
    """The denser the instances, the narrower the window. Where they come in clumps, it does not bridge those."""
    size = len(spans.start)
    gaps, nearest = [np.zeros(0)], np.full(size, np.inf)
    for step in range(1, min(size, 9)):
        gap = np.where(spans.document[step:] == spans.document[:-step], spans.start[step:] - spans.end[:-step], np.inf)
        gaps.append(gap[np.isfinite(gap)])
        gap[spans.concept[step:] == spans.concept[:-step]] = np.inf
        nearest[:-step] = np.minimum(nearest[:-step], gap)
        nearest[step:] = np.minimum(nearest[step:], gap)
    if not len(nearest := nearest[np.isfinite(nearest)]):
        return 0
    ordered = np.sort(np.concatenate(gaps))
    by_density = ordered[min(int(size * _NEIGHBOURS / 2), len(ordered) - 1)] // 2 + 1
    return int(max(0, min(by_density, _REACH * (np.quantile(nearest, 0.75) + 1))))


def _overlaps(spans: _Spans, window: int, *, weighted: bool) -> pl.DataFrame:
    """One row for each order of each pair of overlapping instances of different concepts."""
    # A compound instance has a window only around a head of its own, such as the trigger of an event.
    has_head = (spans.left != spans.start) | (spans.right != spans.end)
    margin = np.where(spans.is_compound & ~(has_head & weighted), 0, window)
    low, high = spans.start - margin, spans.end + margin
    one, other = _intersecting(spans.document, np.minimum(low, spans.left), np.maximum(high, spans.right))
    differ = spans.concept[one] != spans.concept[other]
    one, other = one[differ], other[differ]

    def bounds(whole: Integers, part: Integers) -> NDArray[np.bool_]:
        """An instance at either end of a compound one is a part of it. One between may be there by chance."""
        at_left = (spans.left[whole] == spans.start[part]) & (spans.end[part] <= spans.right[whole])
        at_right = (spans.right[whole] == spans.end[part]) & (spans.start[part] >= spans.left[whole])
        is_head = (spans.start[whole] == spans.start[part]) & (spans.end[whole] == spans.end[part])
        return np.asarray(spans.is_compound[whole] & (at_left | at_right) & ~is_head)

    near = (low[one] < high[other]) & (low[other] < high[one])
    bounding = bounds(one, other) | bounds(other, one)
    weight = np.where(near, _NEAR, _BETWEEN) + _BOUNDING * bounding
    gap = np.maximum(spans.start[one] - spans.end[other], spans.start[other] - spans.end[one]).clip(1)
    gap = np.where(bounding | (not weighted), 1, gap)
    first, second = np.r_[one, other], np.r_[other, one]
    return pl.DataFrame(
        {
            "document": spans.document[first].astype(np.int32),
            "source": spans.concept[first].astype(np.int32),
            "target": spans.concept[second].astype(np.int32),
            "first": spans.identity[first].astype(np.int32),
            "second": spans.identity[second].astype(np.int32),
            "weight": np.r_[weight, weight],
            "gap": np.r_[gap, gap],
            "whole": spans.is_compound[first].astype(np.int8) - spans.is_compound[second],  # 1: the first alone is
        }
    )


def _intersecting(document: Integers, left: Integers, right: Integers) -> tuple[Integers, Integers]:
    """The pairs of intervals that meet, at a cost that follows their number."""
    places, ranks = np.unique(np.r_[left, right], return_inverse=True)
    starts, ends = ranks.reshape(2, -1) + document * len(places)
    order = np.argsort(starts, kind="stable")
    after = np.arange(1, len(order) + 1)
    counts = np.maximum(np.searchsorted(starts[order], ends[order]) - after, 0)
    if counts.sum() > MOST_OVERLAPS:
        raise UsageError(f"The instances overlap more than {MOST_OVERLAPS:,} times. Give a smaller --window.")
    later = np.arange(counts.sum()) + np.repeat(after - (np.cumsum(counts) - counts), counts)
    return np.repeat(order, counts), order[later]
