"""Logistic regression on the words between two terms (Fallucchi, Pazienza and Zanzotto, LREC 2010)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from math import sqrt

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array
from scipy.sparse.linalg import lsqr

from kbuild.records.taxonomy import Pair

Gaps = Mapping[Pair, Iterable[str]]
_SURE = 3.0  # the logit that a label stands for: 0 and 1 have none
_CONSTANT = ""  # the feature that every pair has
_ALPHA_SAMPLE = 20_000
_ALPHA_PRIOR = 50  # pairs' worth of belief that a domain is like the background


def features(gaps: Gaps, narrower: str, broader: str) -> set[str]:
    """The words and n-grams between the two, marked with which comes first."""
    orders = (("<", (narrower, broader)), (">", (broader, narrower)))
    return {feature for mark, pair in orders for gap in gaps.get(pair, ()) for feature in _grams(mark, gap)}


def _grams(mark: str, gap: str) -> set[str]:
    words = gap.split()
    return {mark + " ".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)}


class Between(Struct, frozen=True):
    beta: dict[str, float] = {}
    spread: float = 1.0  # the root mean square of the logits in the background corpus

    def logit(self, found: Iterable[str]) -> float:
        """Without the constant, so that no words are no evidence."""
        return sum(self.beta.get(feature, 0.0) for feature in sorted(found))

    def telling(self, gaps: Gaps) -> Iterator[Pair]:
        """The pairs, narrower first, with words between them that make a link likelier than not."""
        is_telling = cache(lambda mark, gap: self.logit({_CONSTANT, *_grams(mark, gap)}) > 0)
        for pair, found in gaps.items():
            for mark, order in (("<", pair), (">", pair[::-1])):
                if any(is_telling(mark, gap) for gap in found):
                    yield order

    def spread_in(self, gaps: Gaps) -> float:
        sample = islice(gaps, 0, None, len(gaps) // _ALPHA_SAMPLE + 1)
        logits = [self.logit(features(gaps, *order)) for pair in sample for order in (pair, pair[::-1])]
        return sqrt(sum(logit**2 for logit in logits) / len(logits)) if logits else 0.0

    def alpha(self, gaps: Gaps) -> float:
        """The factor that gives a domain's logits the spread of the background's."""
        spread = (len(gaps) * self.spread_in(gaps) + _ALPHA_PRIOR * self.spread) / (len(gaps) + _ALPHA_PRIOR)
        return self.spread / spread

    def trained(self, rows: Sequence[set[str]], labels: Sequence[bool], *, least: int, damp: float = 0) -> "Between":
        """Add X⁺(l - Xβ) to β, for the features of at least `least` rows. From no β that is the paper's X⁺l.

        LSQR converges on the pseudo-inverse's solution without forming it. `damp` keeps the change small.
        """
        counts = Counter(feature for row in rows for feature in row)
        names = [_CONSTANT, *sorted(feature for feature, count in counts.items() if count >= least)]
        columns = {name: column for column, name in enumerate(names)}
        cells = [(at, columns[name]) for at, row in enumerate(rows) for name in (_CONSTANT, *row) if name in columns]
        evidence = csr_array((np.ones(len(cells)), tuple(np.array(sorted(cells)).T)), shape=(len(rows), len(names)))
        missing = np.where(labels, _SURE, -_SURE) - [self.logit({_CONSTANT, *row}) for row in rows]
        change = lsqr(evidence, missing, damp=damp, atol=1e-9, btol=1e-9, iter_lim=10 * len(names) + 100)[0]
        changed = {name: self.beta.get(name, 0.0) + float(step) for name, step in zip(names, change, strict=True)}
        return Between(self.beta | changed, self.spread)
