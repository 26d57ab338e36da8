"""A graph's concepts and texts, as the learner of the taxonomy takes them."""

import re
from collections import defaultdict
from collections.abc import Iterable

import polars as pl

from kbuild.extract.taxonomy.phrases import phrase_of
from kbuild.extract.taxonomy.usage import usage_of
from kbuild.learn.taxonomy.model import shipped_between, shipped_nouns
from kbuild.learn.taxonomy.signals import Evidence
from kbuild.learn.taxonomy.wordnet import WordNet
from kbuild.records.graph import Graph
from kbuild.records.mentions import TERM, word_set
from kbuild.records.taxonomy import Term
from kbuild.records.wordlists import LEGAL_SUFFIXES

_NUMBER = re.compile(r"\d+[a-z]?|i{1,3}|iv", re.IGNORECASE)
_PREPOSITIONS = word_set("of in on at for to with by from per and or")


def term_called(name: str, kind: str = TERM, capitals: bool | None = None) -> Term:
    """The head of "layer of the retina" is its first word, and that of "breast cancer 2" its second."""
    words = name.split()
    end = next((at for at, word in enumerate(words) if at and word.lower() in _PREPOSITIONS), len(words))
    head = words[end - 1].lower() if words else ""
    # Tulip Computers is no computer, and that Acme Corp is a corp is no news.
    is_opaque = kind == "person" or (kind != TERM and (phrase_of(head) != head or head in LEGAL_SUFFIXES))
    if is_opaque or (end < len(words) and words[end].lower() in ("and", "or")):
        end = 0
    if kind == TERM and end > 1 and _NUMBER.fullmatch(words[end - 1]):
        end -= 1 + (end > 2 and words[end - 2].lower() == "type")
    heads = (phrase_of(" ".join(words[start:end])) for start in range(end == len(words), end))
    return Term(phrase_of(name), tuple(filter(None, heads)), kind, capitals)


class Concepts:
    def __init__(self, graph: Graph) -> None:
        """Of two terms or two names with one phrase, the commoner takes it."""
        frame = graph.nodes["Concept"].sort("frequency", "id", descending=[True, False])
        rows = frame.select("id", "name", "kind", "aliases").rows()
        self.names: dict[str, str] = {identity: name for identity, name, *_ in rows}
        named = {phrase_of(name) for _, name, kind, _ in rows if kind != TERM}
        self.ids: dict[Term, str] = {}
        self._terms: dict[str, Term] = {}
        self._called: dict[str, list[str]] = defaultdict(list)
        owners = defaultdict(set)
        taken, foreign = set(), _only_in_other_languages(graph)
        for identity, name, kind, aliases in rows:
            term = term_called(name, kind, True if kind != TERM else False if phrase_of(name) in named else None)
            self._terms[identity] = term
            if term.phrase and identity not in foreign and (term.phrase, kind == TERM) not in taken:
                taken.add((term.phrase, kind == TERM))
                self.ids[term] = identity
            for spelling in dict.fromkeys(map(phrase_of, (name, *(aliases or ())))):
                owners[spelling].add(term.phrase)
                self._called[spelling].append(identity)
        self._classes = {term.phrase: term for term in self.ids if term.kind == TERM}
        # An alias of several concepts stands for none.
        self.spellings = {spelling: min(phrases) for spelling, phrases in owners.items() if len(phrases) == 1}
        self.spellings |= {term.phrase: term.phrase for term in self.ids}

    def id_of(self, name: str) -> str | None:
        """The concept with this id, name or alias. Its own name beats an alias, and the case as typed another."""
        if name in self.names:
            return name
        found = self._called.get(phrase_of(name), [])

        def distance(identity: str) -> tuple[bool, ...]:
            own = self.names[identity]
            return own != name, own.casefold() != name.casefold(), own.islower() != name.islower()

        return min(found, key=distance, default=None)

    def term(self, name: str) -> Term:
        """Any words are a term. In lower case they are a common noun, even if the texts took them for a name."""
        identity = self.id_of(name)
        if identity and (self._terms[identity].kind == TERM or not name.islower() or name == identity):
            return self._terms[identity]
        return term_called(name)

    def class_called(self, phrase: str) -> Term:
        return self._classes.get(phrase) or term_called(phrase)

    def phrase(self, identity: str) -> str:
        return self._terms[identity].phrase


def _only_in_other_languages(graph: Graph) -> set[str]:
    """The learner knows English alone: a "ministre des finances" is no kind of finances."""
    foreign = graph.nodes["Document"].filter(~pl.col("language").is_in(["", "en"]))["id"]
    if foreign.is_empty():
        return set()
    concepts = graph.relationships["MENTIONS"].group_by("end").agg(pl.col("start").is_in(foreign.implode()).all())
    return set(concepts.filter("start")["end"])


def evidence_in(graph: Graph, concepts: Concepts, others: Iterable[Term] = (), alpha: float | None = None) -> Evidence:
    """`others` are terms that are no concepts."""
    nouns, between = shipped_nouns(), shipped_between()
    spellings = concepts.spellings | {term.phrase: term.phrase for term in others}
    texts = graph.nodes["Document"].drop_nulls("sentences").sort("id").select("id", "text", "sentences")
    usage = usage_of(texts.iter_rows(), spellings, nouns.senses)
    copular = graph.relationships["FACT"].filter(pl.col("predicate") == "be").sort("confidence")
    facts = {
        (concepts.phrase(start), concepts.phrase(end)): confidence
        for start, end, confidence in copular.select("start", "end", "confidence").iter_rows()
    }
    wordnet = WordNet(nouns, (term.phrase for term in concepts.ids if term.kind == TERM))
    return Evidence(usage, wordnet, facts, between, between.alpha(usage.gaps) if alpha is None else alpha)
