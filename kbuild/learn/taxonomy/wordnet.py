"""WordNet's nouns, with each word's senses weighed for the domain."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from math import log

from msgspec import Struct

Weights = dict[int, float]  # by synset
_SHORTEST_ENDING = 3
_RELATIVES = 4  # the fewest words from which an ending's meaning is guessed
_MOST_RELATIVES = 60
_VAGUE = 800  # synsets under one
_SORT = 5000
_KINDS = {
    "person": ("person",),
    "organization": ("social group",),
    "place": ("location", "political unit", "body of water", "land mass", "dry land", "geological formation"),
    "event": ("event",),
    "product": ("artifact", "communication"),
}
_DOUBT = 3.0  # terms' worth of belief that the domain uses a part of WordNet as much as any text does


class Nouns(Struct, frozen=True):
    """As shipped. Synsets are numbered from 0."""

    parents: list[list[int]]
    senses: dict[str, list[tuple[int, int]]]  # by phrase, commonest first: the synset, and its count in tagged text
    places: dict[str, list[tuple[int, int]]]  # likewise for the names of places
    sizes: list[int]  # how many synsets of common nouns each one covers
    chances: list[float]  # how likely their words are to turn up in a text, on any scale


class WordNet:
    def __init__(self, nouns: Nouns, domain: Iterable[str] = ()) -> None:
        """`domain` is the phrases of the user's terms."""
        self.nouns = nouns
        self.lineage = cache(self._lineage)
        self.senses = cache(self._senses)
        self.above = cache(self._above)
        self._backwards = sorted(phrase[::-1] for phrase in nouns.senses if " " not in phrase)
        self._seen: dict[int, float] = defaultdict(float)
        known = sorted(set(domain) & nouns.senses.keys())
        for phrase in known:
            for synset, share in _usual(nouns.senses[phrase]).items():
                for ancestor in self.lineage(synset):
                    self._seen[ancestor] += share
        self._scale = len(known) / max(nouns.chances, default=1)  # the root has the most

    def _lineage(self, synset: int) -> frozenset[int]:
        """It and all above it."""
        return frozenset({synset}).union(*map(self.lineage, self.nouns.parents[synset]))

    def _senses(self, phrase: str, is_place: bool = False) -> Weights:
        """A sense gains if the domain has more terms around it than chance would give: "cell" among "neuron"s."""
        usual = _usual((self.nouns.places if is_place else self.nouns.senses).get(phrase, []))

        def lift(synset: int, own: float) -> float:
            return (max(self._seen.get(synset, 0) - own, 0) + _DOUBT) / (
                self._scale * self.nouns.chances[synset] + _DOUBT
            )

        return _shares(
            {
                synset: share * lift(synset, share) * max(lift(near, share) for near in parents) ** 2
                for synset, share in usual.items()
                for parents in [self.nouns.parents[synset] or [synset]]
            }
        )

    def _above(self, phrase: str, is_place: bool = False) -> Weights:
        """The probability of each synset to be above what the phrase means."""
        above: Weights = defaultdict(float)
        for synset, share in self.senses(phrase, is_place).items():
            parents = self.nouns.parents[synset]
            # Further up, WordNet has Brazil as a district and a region, which nobody would say.
            nearest = {near for parent in parents for near in (parent, *self.nouns.parents[parent])}
            for ancestor in nearest if is_place else self.lineage(synset) - {synset}:
                above[ancestor] += share
        return dict(above)

    def above_ending(self, word: str) -> tuple[str, Weights]:
        """For a word that WordNet lacks: its longest ending that several words have, and what those are."""
        for length in range(len(word) - 2, _SHORTEST_ENDING - 1, -1):
            ending = word[::-1][:length]
            start, end = (bisect_left(self._backwards, ending + last) for last in ("", "\uffff"))
            if end - start >= _RELATIVES:
                relatives = self._backwards[start : end : (end - start) // _MOST_RELATIVES + 1]
                above: Counter[int] = Counter()
                for relative in relatives:
                    above.update(self.above(relative[::-1]))
                return word[-length:], {synset: total / (len(relatives) + 1) for synset, total in above.items()}
        return "", {}

    def is_vague(self, synset: int) -> bool:
        """So much is an "activity" or a "device" that being one says little."""
        return self.nouns.sizes[synset] > _VAGUE

    def breadth(self, phrase: str) -> float:
        """The logarithm of the number of synsets under the phrase."""
        return sum(share * log(self.nouns.sizes[synset]) for synset, share in self.senses(phrase).items())

    def share_of_kind(self, phrase: str, kind: str) -> float:
        """The probability that the phrase means a class of such named things."""
        roots = {synset for root in _KINDS.get(kind, ()) for synset, _ in self.nouns.senses.get(root, [])[:1]}
        return sum(share for synset, share in self.senses(phrase).items() if roots & self.lineage(synset))

    def kinship(self, one: str, other: str) -> float:
        """The probability that both mean things of one broad sort, such as two states or two substances."""
        return sum(
            share * other_share
            for synset, share in self.senses(one).items()
            for other_synset, other_share in self.senses(other).items()
            if any(self.nouns.sizes[shared] <= _SORT for shared in self.lineage(synset) & self.lineage(other_synset))
        )

    def share(self, above: Weights, broader: str) -> float:
        """The probability that what `broader` means is one of `above`."""
        return sum(share * above.get(synset, 0.0) for synset, share in self.senses(broader).items())


def _usual(senses: list[tuple[int, int]]) -> Weights:
    return _shares({synset: count**0.7 + 1 / rank for rank, (synset, count) in enumerate(senses, 1)})


def _shares(weights: Weights) -> Weights:
    total = sum(weights.values())
    return {synset: weight / total for synset, weight in weights.items()}
