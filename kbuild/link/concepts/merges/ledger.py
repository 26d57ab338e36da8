"""The names of a corpus, and the merges decided so far."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

# A short name goes to a full name that is this many times as common as all its rivals together.
DOMINANCE = 3


@dataclass(slots=True)
class Name:
    """All that the corpus says under one key."""

    form: str
    words: tuple[str, ...]
    kind: str
    documents: int
    as_person: int  # the documents that take it for a person
    as_trade_name: int  # those that use its initials without an article
    incorporated: bool
    capitals: bool
    is_known_place: bool


@dataclass
class Merges:
    """Where each key goes, and why. The first rule that moves a key decides."""

    names: dict[str, Name]  # sorted by key
    terms: dict[str, int]  # the documents of each
    phrases: set[str]  # the terms of several words
    bar: int  # grows with the corpus: the more names there are, the more often two of them look alike by chance
    targets: dict[str, str] = field(default_factory=dict)
    reasons: dict[str, str] = field(default_factory=dict)
    ambiguous: set[str] = field(default_factory=set)  # surnames that could be any of several people

    def root(self, key: str) -> str:
        while key in self.targets:
            key = self.targets[key]
        return key

    def join(self, key: str, target: str, reason: str) -> None:
        if key not in self.targets and key not in self.ambiguous and self.root(target) != key:
            self.targets[key], self.reasons[key] = target, reason

    def dominant(self, candidates: Iterable[tuple[str, int]]) -> tuple[str, int] | None:
        totals: dict[str, int] = defaultdict(int)
        for key, documents in candidates:
            totals[self.root(key)] += documents
        best = max(totals.items(), key=lambda total: total[1], default=None)
        return best if best and best[1] >= DOMINANCE * (sum(totals.values()) - best[1]) else None

    def is_common_word(self, key: str) -> bool:
        name = self.names[key]
        return 2 * self.terms.get(key.lower(), 0) > name.documents and not name.capitals
