"""RDF triples by subject, and what each node is."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

from kbuild.link.triples import terms
from kbuild.link.triples.terms import is_wordy, local_name, words_of
from kbuild.records.entities import CLASS, INDIVIDUAL, SUBJECT_HEADING, Entity
from kbuild.records.rdf import KBUILD, OWL, RDF, SKOS

BLANK = "_:"
LONGEST = 1_000  # characters of a name, a value or a definition
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
_NAMING = frozenset((*terms.LABELS, *terms.TITLES, *terms.OTHER_LABELS, *terms.DEFINITIONS))


class Value(NamedTuple):
    text: str
    language: str

    @property
    def is_english(self) -> bool:
        return self.language.partition("-")[0] in ("", "en")


class RdfGraph:
    def __init__(self, documents: Mapping[int, str]) -> None:
        self.triples: list[tuple[int, str, str, str | Value]] = []
        self.described: dict[str, dict[str, list[str | Value]]] = defaultdict(lambda: defaultdict(list))
        self.homes: dict[str, int] = {}
        for dataset, text in documents.items():
            for quad in parse(text, RdfFormat.N_TRIPLES, lenient=True):
                subject, predicate, object_ = _plain(quad.subject), quad.predicate.value, _plain(quad.object)
                if isinstance(subject, str) and object_:
                    self.triples.append((dataset, subject, predicate, object_))
                    self.described[subject][predicate].append(object_)
                    self.homes.setdefault(subject, dataset)
        self.properties = {predicate for _, _, predicate, _ in self.triples}
        self.classes = {end for _, _, predicate, end in self.triples if predicate in terms.SUBCLASS + terms.INSTANCE}
        self.is_concept, self.predicate, self.role = cache(self._is_concept), cache(self._predicate), cache(self._role)
        # What notes the editing of classes does the same for the listed members of a class.
        editorial = ((start, link) for _, start, link, _ in self.triples if link.startswith(terms.EDITORIAL))
        self.notes = {link for start, link in editorial if self.role(start) == CLASS}

    def objects(self, node: str, *predicates: str) -> list[str | Value]:
        known = self.described.get(node, {})
        return [object_ for predicate in predicates for object_ in known.get(predicate, ())]

    def nodes(self, node: str, *predicates: str) -> list[str]:
        return [object_ for object_ in self.objects(node, *predicates) if isinstance(object_, str)]

    def values(self, node: str, *predicates: str) -> list[Value]:
        """English ones first, then in the order of the predicates."""
        found = [
            (not value.is_english, rank, len(value.language) > 2, value)
            for rank, predicate in enumerate(predicates)
            for object_ in self.objects(node, predicate)
            for value in (self.objects(object_, terms.LITERAL_FORM) if isinstance(object_, str) else [object_])
            if isinstance(value, Value) and value.text
        ]
        return [value for *_, value in sorted(found)]

    def items(self, node: str) -> list[str | Value]:
        """Those of a list; else the node itself."""
        items, seen = [], set()
        while node not in seen and (first := self.objects(node, f"{RDF}first")):
            seen.add(node)
            items += first
            node = next(iter(self.nodes(node, f"{RDF}rest")), node)
        return items or [node]

    def members(self, node: str, predicate: str) -> list[str]:
        return [item for head in self.nodes(node, predicate) for item in self.items(head) if isinstance(item, str)]

    def alternatives(self, classes: Iterable[str | Value]) -> list[str]:
        nodes = (node for node in classes if isinstance(node, str))
        return [
            part for node in nodes for part in (node, *self.members(node, f"{OWL}unionOf")) if self.is_concept(part)
        ]

    def demands(self, restriction: str) -> Iterator[tuple[str, str]]:
        """The predicate and object that a restriction asserts. "Only" and "at most" assert none."""
        fillers = self.nodes(restriction, *terms.FILLERS)
        if self.nodes(restriction, f"{OWL}onClass") and not any(
            value.text.strip("0") for value in self.values(restriction, *terms.NUMBERS)
        ):
            return
        for predicate, filler in product(self.nodes(restriction, f"{OWL}onProperty"), fillers):
            if self.is_concept(filler) and not predicate.startswith(BLANK):
                yield self.predicate(predicate), filler

    def is_fact(self, subject: str, predicate: str) -> bool:
        if predicate in _NAMING or (predicate.startswith(terms.LANGUAGE) and predicate not in terms.TELLING):
            return False
        is_note = predicate.startswith(terms.EDITORIAL) or f"{OWL}AnnotationProperty" in self.nodes(
            predicate, terms.TYPE
        )
        return not is_note or self.role(subject) == INDIVIDUAL

    def stands_alone(self, node: str) -> bool:
        """Whether it is a concept even with no link. A class that is merely declared may be another vocabulary's."""
        if not self.is_concept(node):
            return False
        if self.values(node, *terms.LABELS, *terms.TITLES):
            return True
        return f"{SKOS}Concept" in (types := self.nodes(node, terms.TYPE)) or any(t.startswith(OWL) for t in types)

    def names_a_thing(self, subject: str, predicate: str, iri: str) -> bool:
        """Whether an IRI that has no label is more than a link."""
        name = local_name(iri)
        if iri.removesuffix(name) == subject.removesuffix(local_name(subject)):
            return True
        return predicate not in terms.ADDRESSES and (iri in self.described or is_wordy(name))

    def entity(self, node: str, dataset: int) -> Entity:
        preferred = self.values(node, *terms.LABELS, *terms.TITLES)
        labels = preferred + self.values(node, *terms.OTHER_LABELS)
        own = "" if node.startswith(BLANK) else _clean(local_name(node)) or node
        names = [label.text for label in labels if label.is_english]
        if not any(label.is_english for label in preferred):
            unlabelled = own and (is_wordy(own) or not preferred)
            names = [words_of(own), *names] if unlabelled else [label.text for label in labels]
        elif names[0] == own and self.role(node) == CLASS:
            names.append(words_of(own))
        aliases = [*(label.text for label in labels), *[own] * (bool(own) and is_wordy(own) and words_of(own) in names)]
        types = (self.predicate(class_) for class_ in self.nodes(node, *terms.INSTANCE))
        kinds = [terms.KINDS[name] for name in types if name in terms.KINDS]
        return Entity(
            identity=node,
            names=tuple(dict.fromkeys(names)),
            role=self.role(node),
            dataset=None if self.role(node) == CLASS and not self.stands_alone(node) else dataset,
            aliases=tuple(sorted({*aliases} - {*names})),
            kind=min((value.text for value in self.values(node, f"{KBUILD}kind")), default=min(kinds, default="")),
            iri=node,
            definition=next((value.text for value in self.values(node, *terms.DEFINITIONS)), None),
        )

    def _is_concept(self, node: str) -> bool:
        if node.startswith(terms.LANGUAGE) or node in self.properties:
            return False
        if not terms.NOT_CONCEPTS.isdisjoint(self.nodes(node, terms.TYPE)) or self.objects(node, *terms.DOMAINS):
            return False
        if any(value.text in ("true", "1") for value in self.values(node, f"{OWL}deprecated")):
            return False
        return not node.startswith(BLANK) or bool(self.values(node, *terms.LABELS))

    def _predicate(self, iri: str) -> str:
        label = next((label.text for label in self.values(iri, *terms.LABELS) if label.is_english), None)
        return words_of(label or _clean(local_name(iri))).lower()

    def _role(self, node: str) -> str:
        types = self.nodes(node, terms.TYPE)
        if node in self.classes or self.objects(node, *terms.SUBCLASS) or not terms.CLASSES.isdisjoint(types):
            return CLASS
        is_heading = f"{SKOS}Concept" in types or self.objects(node, *terms.BROADER, *terms.NARROWER)
        return SUBJECT_HEADING if is_heading else INDIVIDUAL


def _plain(term: object) -> str | Value | None:
    if isinstance(term, NamedNode):
        return term.value
    if isinstance(term, Literal):
        return Value(_clean(term.value), term.language or "")
    return str(term) if isinstance(term, BlankNode) else None


def _clean(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", unicodedata.normalize("NFC", text[: 2 * LONGEST])).split())[:LONGEST]
