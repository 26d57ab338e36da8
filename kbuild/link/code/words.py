"""Which concepts the names and comments of code mention.

Code mentions the concepts that documents have. It adds a concept only where a declared name and the prose of a comment
agree on it, which leaves out the many words that programmers use without meaning a thing.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import polars as pl

from kbuild.link.code.network import Network, unit_of
from kbuild.link.code.symbols import Symbol
from kbuild.link.concepts.admission import salience
from kbuild.link.concepts.keys import term_key
from kbuild.link.concepts.vocabulary import EMPTY_HEADS, NEVER_CONCEPTS
from kbuild.link.documents import ids_for
from kbuild.records.code import CLASS_NAME, DECLARED_NAME, FUNCTION, NOUN_PHRASE
from kbuild.records.code_words import STOP_WORDS, split_name
from kbuild.records.curation import Curation
from kbuild.records.mentions import TERM, word_set
from kbuild.records.plurals import singular
from kbuild.records.spelling import name_words

# Alone, these speak of programming and not of what a program is about.
_JARGON = word_set("""
    abstract api arg args argument array attribute base bool boolean byte call callback caller char check class code
    config constant constructor context copy count create data default dict double entry enum error exception field file
    flag float func function get handle handler helper id impl implementation index info init input instance int integer
    interface iterator key long main map max member method min mixin module object op output override package param
    parameter pointer property read ref return run self spec static string struct subclass super test tuple util utility
    value var variable void wrapper write
""")
_VAGUE_MODIFIERS = word_set("""
    new old current first last next previous default get set add create remove update find make test check actual real
    original given existing following single specific particular appropriate valid invalid
""")
_LONGEST = 4  # words of a concept
_MANY_UNITS = 100  # from here on, one class's say is not enough for a new concept
_singular = cache(singular)


class CodeWords(NamedTuple):
    concepts: pl.DataFrame  # those that only code has
    mentions: pl.DataFrame
    known_as: pl.DataFrame


def _words(phrase: str) -> list[str]:
    return [_singular(word) for word in phrase.lower().split()]


def _key(name: str) -> str:
    return "".join(map(_singular, name_words(name)))


def link_words(network: Network, ids: dict[Symbol, str], concepts: pl.DataFrame, curation: Curation) -> CodeWords:
    """`concepts` are those of the documents."""
    phrases: dict[str, Counter[str]] = defaultdict(Counter)
    for symbol in network.symbols:
        unit = phrases[ids.get(unit_of(symbol), ids[symbol])]
        for scope in symbol.scopes:
            if scope.definition.phrases:
                unit.update(scope.definition.phrases)
    vocabulary = _Vocabulary(concepts)
    own = vocabulary.add(_agreed_terms(phrases), curation)

    found = cache(lambda phrase: list(vocabulary.find(phrase)))
    rows = []
    for identity, counts in phrases.items():
        mentioned: Counter[str] = Counter()
        for phrase, count in counts.items():
            for concept in found(phrase[1:]):
                mentioned[concept] += count
        rows += [(identity, concept, count) for concept, count in mentioned.items()]
    mentions = pl.DataFrame(rows, schema={"start": pl.String, "end": pl.String, "count": pl.Int64}, orient="row")
    namesakes = {
        (ids[symbol], namesake)
        for symbol in network.symbols
        if symbol.kind != FUNCTION and (namesake := vocabulary.whole(split_name(symbol.name.rpartition("/")[2])))
    }
    known_as = pl.DataFrame(sorted(namesakes), schema={"start": pl.String, "end": pl.String}, orient="row")
    own = _described(own, mentions)
    existing = pl.concat([concepts["id"], own["id"]]).implode()
    return CodeWords(own, mentions, known_as.filter(pl.col("end").is_in(existing)).with_columns(score=1.0))


def _agreed_terms(phrases: dict[str, Counter[str]]) -> list[str]:
    """Noun phrases of comments that end a class's name, or have several words and stand in any declared name."""
    units = Counter(phrase for counts in phrases.values() for phrase in counts)
    declared: set[str] = set()
    spoken: dict[str, Counter[str]] = defaultdict(Counter)
    for phrase, count in units.items():
        mark = phrase[0]
        if mark == NOUN_PHRASE:
            written = phrase[1:].lower().split()
            written = written[written[0] in _VAGUE_MODIFIERS :]
            if written and _is_term(words := _words(" ".join(written))):
                spoken["".join(words)][" ".join(written)] += count
        elif mark in (CLASS_NAME, DECLARED_NAME):
            words = _words(phrase[1:])
            sizes = range(1 if mark == CLASS_NAME else 2, _LONGEST)
            declared.update("".join(words[-size:]) for size in sizes if size <= len(words))
    least = 1 if len(phrases) < _MANY_UNITS else 2
    agreed = (spellings for key, spellings in spoken.items() if key in declared and spellings.total() >= least)
    # The singular, if any comment has it.
    return sorted(min(names, key=lambda name: (name.endswith("s"), -names[name], name)) for names in agreed)


def _is_term(words: list[str]) -> bool:
    head = words[-1]
    is_participle = head.endswith("ed") and not head.endswith("eed") and len(head) > 4
    if is_participle or head in EMPTY_HEADS or head in _VAGUE_MODIFIERS or _JARGON.issuperset(words):
        return False
    return len(words) > 1 or (len(head) > 2 and head not in NEVER_CONCEPTS)


class _Vocabulary:
    def __init__(self, concepts: pl.DataFrame) -> None:
        self._taken = set(concepts["id"])
        self._by_key: dict[str, str] = {}
        self._by_spelling: dict[str, str] = {}  # names of one word, which only their capitals tell from nouns
        usual_first = concepts.sort("frequency", "id", descending=True).select("id", "name", "aliases")
        for identity, name, aliases in usual_first.iter_rows():
            for alias in aliases:
                is_one_word = " " not in alias and " " not in split_name(alias)
                if is_one_word and not (name[:1].islower() and alias.islower()):
                    self._by_spelling.setdefault(alias, identity)
                elif (key := _key(alias)) not in _JARGON and key not in STOP_WORDS:
                    self._by_key.setdefault(key, identity)

    def add(self, terms: list[str], curation: Curation) -> pl.DataFrame:
        """Make concepts of the terms that no document has, and give their `id` and `name`."""
        ignored = set(map(_key, curation.ignore))
        leaders = {_key(name): group[0] for group in curation.same for name in group}
        by_key = {_key(name): name for name in (leaders.get(_key(term), term) for term in terms)}
        known = {*ignored, *self._by_key, *map(_key, self._by_spelling)}
        own = pl.DataFrame({"name": [by_key[key] for key in by_key if key not in known]}, schema={"name": pl.String})
        own = own.with_columns(ids_for("Concept", own.select(term_key(pl.col("name"))).to_series()))
        own = own.filter(~pl.col("id").is_in(sorted(self._taken))).unique("id", keep="first", maintain_order=True)
        self._by_key.update((_key(name), identity) for name, identity in own.iter_rows())
        for key, leader in leaders.items():
            if identity := self.whole(leader):
                self._by_key[key] = identity
        return own

    def whole(self, name: str) -> str | None:
        return self._by_key.get(_key(name)) or self._by_spelling.get(name)

    def find(self, phrase: str) -> Iterator[str]:
        """The longest concepts in a run of words. A term's head is its last word, so the search starts at the end."""
        written, words = phrase.split(), _words(phrase)
        end = len(words)
        while end:
            for start in range(max(0, end - _LONGEST), end):
                if concept := self._by_key.get("".join(words[start:end])):
                    break
            if concept := concept or self._by_spelling.get(written[start]):
                yield concept
            end = start


def _described(own: pl.DataFrame, mentions: pl.DataFrame) -> pl.DataFrame:
    counts = mentions.group_by(id="end").agg(frequency=pl.col("count").sum(), documents=pl.len())
    return (
        own.join(counts, on="id", maintain_order="left")
        .with_columns(kind=pl.lit(TERM))
        .with_columns(
            salience=salience(), aliases=pl.concat_list("name"), documents=0, degree=0, pagerank=0.15, community="id"
        )
    )
