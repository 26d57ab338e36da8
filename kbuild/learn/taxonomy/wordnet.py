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
        # A word is the likelier to turn up, the more often it was tagged.
        chance: dict[int, float] = defaultdict(float)
        for senses in nouns.senses.values():
            for synset, count in senses:
                chance[synset] += (0.1 + min(count, 3)) / len(senses) ** 0.5
        scale = len(known) / sum(chance.values())
        self._expected: dict[int, float] = defaultdict(float)
        self._sizes: Counter[int] = Counter()
        for synset, amount in chance.items():
            for ancestor in self.lineage(synset):
                self._sizes[ancestor] += 1
                self._expected[ancestor] += amount * scale

    def _lineage(self, synset: int) -> frozenset[int]:
        """It and all above it."""
        return frozenset({synset}).union(*map(self.lineage, self.nouns.parents[synset]))

    def _senses(self, phrase: str, is_place: bool = False) -> Weights:
        """A sense gains if the domain has more terms around it than chance would give: "cell" among "neuron"s."""
        usual = _usual((self.nouns.places if is_place else self.nouns.senses).get(phrase, []))

        def lift(synset: int, own: float) -> float:
            return (max(self._seen.get(synset, 0) - own, 0) + _DOUBT) / (self._expected.get(synset, 0) + _DOUBT)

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
            for ancestor in self.lineage(synset) - {synset}:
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
        return self._sizes[synset] > _VAGUE

    def breadth(self, phrase: str) -> float:
        """The logarithm of the number of synsets under the phrase."""
        return sum(share * log(self._sizes[synset]) for synset, share in self.senses(phrase).items())

    def share_of_kind(self, phrase: str, kind: str) -> float:
        """The probability that the phrase means a class of such named things."""
        roots = {synset for root in _KINDS.get(kind, ()) for synset, _ in self.nouns.senses.get(root, [])[:1]}
        return sum(share for synset, share in self.senses(phrase).items() if roots & self.lineage(synset))

    def share(self, above: Weights, broader: str) -> float:
        """The probability that what `broader` means is one of `above`."""
        return sum(share * above.get(synset, 0.0) for synset, share in self.senses(broader).items())


def _usual(senses: list[tuple[int, int]]) -> Weights:
    return _shares({synset: count**0.7 + 1 / rank for rank, (synset, count) in enumerate(senses, 1)})


def _shares(weights: Weights) -> Weights:
    total = sum(weights.values())
    return {synset: weight / total for synset, weight in weights.items()}
