"""Merges of names across documents. Each rule reads counts over the whole corpus, so order cannot matter."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from kbuild.link.concepts.keys import SURNAME_MARK, key_of_words, spell
from kbuild.link.concepts.vocabulary import OPENING_WORDS, SYNONYMS
from kbuild.records.mentions import TERM
from kbuild.records.spelling import acronyms_of, in_plain_order
from kbuild.records.wordlists import PLACES

MIDDLE_NAME = "middle name"
# A short name goes to a full name that is this many times as common as all its rivals together.
_DOMINANCE = 3
_BODIES = ("committee", "council", "commission", "board", "authority")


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


def _synonym_key(synonym: str) -> str:
    key = spell(synonym).key
    return key.lower() if synonym.islower() else key


def _pooled(counts: dict[str, int]) -> list[tuple[str, int]]:
    """Keys that differ by plural endings alone are no rivals: all count for the commonest."""
    commonest = {key.lower().replace("s", ""): key for key in sorted(counts, key=lambda key: (counts[key], key))}
    return [(commonest[key.lower().replace("s", "")], count) for key, count in counts.items()]


class Merges:
    """Decides where each key goes, and why.

    `names` is sorted by key. `shortenings` counts the documents that themselves use one key for another. `bar` grows
    with the corpus: the more names there are, the more often two of them look alike by chance.
    """

    def __init__(
        self, names: dict[str, Name], terms: dict[str, int], shortenings: dict[str, dict[str, int]], bar: int
    ) -> None:
        self._names, self._terms, self._bar = names, terms, bar
        self.targets: dict[str, str] = {}
        self.reasons: dict[str, str] = {}
        self.ambiguous: set[str] = set()  # surnames that could be any of several people
        self._join_synonyms()
        self._join_word_orders()
        self._join_middle_names()
        self._join_surnames()
        self._join_shortenings(shortenings)
        self._join_lookalikes()
        self._join_political_names()
        self._join_news_services()
        self._join_opened_names()
        self._join_common_nouns()
        self.targets = {key: self._root(key) for key in self.targets}

    def _root(self, key: str) -> str:
        while key in self.targets:
            key = self.targets[key]
        return key

    def _join(self, key: str, target: str, reason: str) -> None:
        if key not in self.targets and key not in self.ambiguous and self._root(target) != key:
            self.targets[key], self.reasons[key] = target, reason

    def _dominant(self, candidates: Iterable[tuple[str, int]]) -> tuple[str, int] | None:
        totals: dict[str, int] = defaultdict(int)
        for key, documents in candidates:
            totals[self._root(key)] += documents
        best = max(totals.items(), key=lambda total: total[1], default=None)
        return best if best and best[1] >= _DOMINANCE * (sum(totals.values()) - best[1]) else None

    def _is_common_word(self, key: str) -> bool:
        name = self._names[key]
        return 2 * self._terms.get(key.lower(), 0) > name.documents and not name.capitals

    def _is_company_apart(self, initials: Name, key: str, confirming: int) -> bool:
        """ "ABC said" is a company, and "the ABC said" a committee with the same initials."""
        is_body = key in self._names and self._names[key].words[-1] in _BODIES
        return is_body and initials.as_trade_name > max(initials.documents / 3, 2 * confirming, 1)

    def _join_synonyms(self) -> None:
        for first, *others in SYNONYMS:
            for other in others:
                key = _synonym_key(other)
                if key in self._terms or (key in self._names and not self._names[key].incorporated):
                    self._join(key, _synonym_key(first), "well-known other name")

    def _join_word_orders(self) -> None:
        for key, name in self._names.items():
            if "of" in name.words and (plain := key_of_words(in_plain_order(name.words))) in self._names:
                self._join(key, plain, "word order")

    def _join_political_names(self) -> None:
        """Parties and chambers go by one word so often that few documents give both names."""
        chambers = []
        for key, name in self._names.items():
            short = self._names.get(stem := key.removesuffix("PARTY")) if name.words[1:] == ("party",) else None
            if short and short.kind != "place" and not short.incorporated and not self._is_common_word(stem):
                self._join(stem, key, "short name")
            elif name.words[:2] == ("house", "of"):
                chambers.append((key, name.documents))
        if "HOUSE" in self._names and (chamber := self._dominant(chambers)):
            self._join("HOUSE", chamber[0], "short name")

    def _join_news_services(self) -> None:
        """A broadcaster is quoted as "ABC", "ABC News" and "ABC Sport" alike."""
        for key, name in self._names.items():
            if len(name.words) == 2 and name.words[1] in ("news", "sport", "online") and not name.incorporated:
                owner = self._names.get(stem := key_of_words(name.words[:1]))
                if owner and owner.capitals and owner.kind == "organization" and not owner.is_known_place:
                    self._join(key, stem, "news service")

    def _join_opened_names(self) -> None:
        """A word that opens a sentence has a capital, and so passes for part of the name after it: "Former Acme"."""
        for key, name in self._names.items():
            if len(name.words) > 1 and name.words[0] in OPENING_WORDS and name.documents <= 2:
                rest = self._names.get(stem := key_of_words(name.words[1:]))
                if not rest or name.incorporated or name.is_known_place or rest.documents < _DOMINANCE * name.documents:
                    continue
                # "New" does begin many names of places and things.
                if name.words[0] != "new" or (rest.kind == "organization" and name.kind != "place"):
                    self._join(key, stem, "opening word")

    def _join_middle_names(self) -> None:
        fuller = defaultdict(list)
        for key, name in self._names.items():
            if 2 < len(name.words) < 5 and name.kind == "person" and name.words[-1].isalpha():
                fuller[key_of_words((name.words[0], name.words[-1]))].append(key)
        for short, keys in fuller.items():
            middles = {self._names[key].words[1:-1] for key in keys}
            longest = max(middles, key=lambda middle: len("".join(middle)))
            agree = all(len(m) == len(longest) and all(map(str.startswith, longest, m)) for m in middles)
            if agree and "and" not in longest and short in self._names and self._names[short].kind == "person":
                for key in keys:
                    self._join(key, short, MIDDLE_NAME)

    def _join_surnames(self) -> None:
        bearers = defaultdict(list)
        for key, name in self._names.items():
            could_be_person = name.kind == TERM and len(name.words) == 2 and name.words[0] not in self._terms
            is_one_person = (name.kind == "person" or could_be_person) and "and" not in name.words
            if len(name.words) > 1 and name.words[-1].isalpha() and is_one_person:
                bearers[key_of_words(name.words[-1:])].append((key, name.documents))
        for key, name in self._names.items():
            if len(name.words) > 1 or name.incorporated or not (key in bearers or key.startswith(SURNAME_MARK)):
                continue
            surname = key.removeprefix(SURNAME_MARK)
            plain, titled = self._names.get(surname), self._names.get(SURNAME_MARK + surname)
            best = self._dominant(bearers[surname]) if surname in bearers else None
            if key == surname:
                # The recogniser wavers on bare surnames, so a well-known bearer counts as evidence too.
                as_person = name.as_person + (titled.documents if titled else 0)
                if best and self._terms.keys().isdisjoint((surname.lower(), surname.lower().removesuffix("s"))):
                    as_person += best[1] if name.kind == TERM else best[1] // 2
                if name.is_known_place or name.capitals or 2 * as_person <= name.documents:
                    continue
            if best and best[1] >= self._bar:
                self._join(key, best[0], "surname")
            elif name.documents > _DOMINANCE * sum(documents for _, documents in bearers.get(surname, ())) > 0:
                # Somebody so well known that the first name is seldom given.
                famous = self._dominant(sorted(bearers[surname], key=lambda bearer: -bearer[1])[:2])
                self._join(key, famous[0] if famous else surname, "surname")
            elif len(bearers.get(surname, ())) > 1 and name.kind != TERM:
                self.ambiguous.add(key)
            elif key != surname and not (plain and (plain.incorporated or plain.is_known_place)):
                self._join(key, surname, "surname")

    def _join_shortenings(self, shortenings: dict[str, dict[str, int]]) -> None:
        for key, fuller in sorted(shortenings.items()):
            name = self._names.get(key)
            if not name or name.incorporated or name.is_known_place or not (best := self._dominant(_pooled(fuller))):
                continue
            # One document does not decide what a hundred others mean, least of all by two letters or a common word.
            is_weak = len(key) < 3 or self._is_common_word(key)
            if best[1] < name.documents / (5 if is_weak else 30 if name.capitals else 12):
                continue
            if (name.capitals or name.kind != "place") and not self._is_company_apart(name, *best):
                self._join(key, best[0], "acronym" if name.capitals else "short name")

    def _join_lookalikes(self) -> None:
        """Initials, first words and clipped words, where no document uses both names."""
        established = {key: name for key, name in self._names.items() if name.documents >= self._bar**2}
        fuller = defaultdict(list)
        clipped = defaultdict(list)
        for key, name in established.items():
            words, candidate = name.words, (key, name.documents)
            if len(words) < 2 or any(word.isdigit() for word in words):
                continue
            clipped[tuple(word[:3] for word in words)].append(key)
            if name.kind == "person":
                continue
            for acronym in acronyms_of(words):
                if len(acronym) > 2:
                    fuller[acronym.upper(), "acronym"].append(candidate)
            if name.incorporated:
                for size in range(1, len(words)):
                    fuller[key_of_words(words[:size]), "short name"].append(candidate)
            elif name.kind == "organization" and words[0] in PLACES:
                fuller[key_of_words(words[1:]), "short name"].append(candidate)
        for key, name in established.items():
            if name.incorporated or name.is_known_place or self._is_common_word(key):
                continue
            reason = "acronym" if name.capitals else "short name"
            best = self._dominant(fuller.get((key, reason), ()))
            if not best or self._is_company_apart(name, best[0], 0):
                continue
            if best[1] >= name.documents / 3 and (name.capitals or name.kind != "place"):
                self._join(key, best[0], reason)
        for keys in clipped.values():
            if len(keys) < 10:
                self._join_clipped(keys)

    def _join_clipped(self, keys: list[str]) -> None:
        """ "Lib Dems" are "Liberal Democrats": every word is cut short."""
        for key in keys:
            for other in keys:
                pairs = zip(self._names[key].words, self._names[other].words, strict=True)
                if all(
                    len(short) + 2 < len(full) and full.startswith(short.removesuffix("s")) for short, full in pairs
                ):
                    self._join(key, other, "clipped words")

    def _join_common_nouns(self) -> None:
        """A capital does not make a name of "Government", nor a plural another name of "Oscars"."""
        for key, name in self._names.items():
            if name.is_known_place or key.startswith(SURNAME_MARK):
                continue
            term = key.lower()
            if term not in self._terms:
                term = term.removesuffix("s")
            as_term = 0 if name.incorporated else self._terms.get(term, 0)
            is_vague = len(name.words) > 1 or (name.kind in ("other", TERM) and not name.capitals)
            if as_term and (as_term >= name.documents / 4 if is_vague else as_term > 2 * name.documents):
                self._join(key, term, "")
            elif key.endswith("S") and key[:-1] in self._names and self._is_plural(name, self._names[key[:-1]]):
                rarer, commoner = sorted((key, key[:-1]), key=lambda either: (self._names[either].documents, either))
                self._join(rarer, commoner, "singular and plural")
                self._join(commoner, rarer, "singular and plural")  # if the rarer had already joined a third

    def _is_plural(self, name: Name, singular: Name) -> bool:
        if singular.incorporated != name.incorporated or name.words[-1][:-1] != singular.words[-1]:
            return False
        kinds = {name.kind, singular.kind}
        if name.capitals:
            return False  # "ABCS" need not be the plural of "ABC"
        return kinds <= {"other", "product", "event"} or (
            len(name.words) > 1 and kinds != {"person"} and "place" not in kinds
        )
