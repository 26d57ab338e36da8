"""The graph as RDF: concepts, associations and topics in SKOS, taxonomy and schema in OWL, and facts with PROV."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from itertools import chain
from typing import BinaryIO

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, parse
from rdflib.namespace import DCTERMS, OWL, PROV, RDF, RDFS, SKOS, XSD

from kbuild.records.mentions import TERM
from kbuild.records.rdf import KBUILD, PARTS, PREFIXES, VOCABULARY
from kbuild.store.export.pages import Pages
from kbuild.store.export.syntaxes import write_triples
from kbuild.store.schema import OWN_PROPERTY

_Node = NamedNode | BlankNode
_Triples = Iterator[Triple]
_term = cache(NamedNode)
_ITEM = "d.id, d.name, d.path, d.key, toString(d.date)"


def write_rdf(pages: Pages, parts: Collection[str], kind: str, base: str, file: BinaryIO) -> dict[str, int]:
    export = _Export(pages, base, gives_loaded="loaded" in parts and pages.has("PART_OF"))
    # Whatever speaks of concepts needs their names.
    wanted = {*parts, *["concepts"] * bool({"associations", "taxonomy", "facts"} & {*parts})}
    triples = chain.from_iterable(getattr(export, part)() for part in PARTS if part in wanted)
    own = {name: f"{base}{name}/" for name in ("concept", "document", "statement", "topic", "category", "predicate")}
    return {"triples": write_triples(triples, kind, PREFIXES | own, file)}


def _about(subject: _Node, *statements: tuple[str, object]) -> _Triples:
    """A list gives a triple for each item, and None gives none."""
    for predicate, values in statements:
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, str | int | float):
                yield Triple(subject, _term(predicate), Literal(value))
            elif isinstance(value, NamedNode | BlankNode | Literal):
                yield Triple(subject, _term(predicate), value)


class _Export:
    """A method for each of PARTS. What a loaded RDF file says is not said again in other words."""

    def __init__(self, pages: Pages, base: str, *, gives_loaded: bool) -> None:
        self._pages, self._base, self._gives_loaded = pages, base, gives_loaded
        self._declared: set[object] = set()

    def loaded(self) -> _Triples:
        for [text] in self._pages.rows("RdfPart", "", "n.text"):
            yield from (quad.triple for quad in parse(text, RdfFormat.N_TRIPLES))

    def concepts(self) -> _Triples:
        scheme = NamedNode(f"{self._base}scheme/concepts")
        values = "n.id, n.iri, n.name, [a IN n.aliases WHERE a <> n.name], n.kind, n.definition"
        only_own = "AND n.iri IS NULL" * self._gives_loaded
        for key, iri, name, aliases, kind, definition in self._pages.rows("Concept", only_own, values):
            yield from self._once(scheme, (RDF.type, _term(SKOS.ConceptScheme)), (RDFS.label, "Concepts"))
            yield from _about(
                self._node(key, iri),
                (RDF.type, _term(SKOS.Concept)),
                (SKOS.prefLabel, name),
                (SKOS.altLabel, aliases),
                (SKOS.definition, definition),
                (SKOS.inScheme, scheme),
                (f"{KBUILD}kind", kind),
            )

    def associations(self) -> _Triples:
        # SKOS forbids relating a concept to one of its broader concepts.
        is_narrower = "EXISTS { (n)-[:IS_A*..20]->(b) } OR EXISTS { (b)-[:IS_A*..20]->(n) }"
        pattern = f"{_link('ASSOCIATED_WITH')} AND (n.iri IS NULL OR b.iri IS NULL OR NOT ({is_narrower}))"
        related = _term(SKOS.related)
        for start, start_iri, end, end_iri in self._pages.rows("Concept", pattern, "n.id, n.iri, b.id, b.iri"):
            yield Triple(self._node(start, start_iri), related, self._node(end, end_iri))

    def topics(self) -> _Triples:
        parents = f"[(n)-[r:SUBTOPIC_OF]->(b) WHERE r.{OWN_PROPERTY} | b.id]"
        for key, name, notation, network, keywords, broader in self._pages.rows(
            "Topic", "", f"n.id, n.name, n.key, n.network, n.keywords, {parents}"
        ):
            scheme = NamedNode(f"{self._base}scheme/{_slug(network)}")
            yield from self._once(scheme, (RDF.type, _term(SKOS.ConceptScheme)), (RDFS.label, f"Topics of {network}"))
            yield from _about(
                self._node(key),
                (RDF.type, _term(SKOS.Concept)),
                (SKOS.prefLabel, name),
                (SKOS.notation, notation),
                (SKOS.inScheme, scheme),
                (SKOS.broader, list(map(self._node, broader))) if broader else (SKOS.topConceptOf, scheme),
                (f"{KBUILD}keyword", keywords),
            )
        pattern = f"MATCH (n)<-[r:IN_TOPIC]-(d) WHERE r.{OWN_PROPERTY}"
        for topic, *item in self._pages.rows("Topic", pattern, f"n.id, {_ITEM}"):
            yield from self._item(*item)
            yield from _about(self._node(item[0]), (DCTERMS.subject, self._node(topic)))

    def taxonomy(self) -> _Triples:
        """A name with nothing under it is an instance, and any other concept a class."""
        is_instance = f"n.kind <> '{TERM}' AND NOT EXISTS {{ (n)<-[:IS_A]-() }}"
        values = f"n.id, n.iri, b.id, b.iri, {is_instance}, r.probability, r.evidence"
        for row in self._pages.rows("Concept", _link("IS_A"), values):
            start, start_iri, end, end_iri, instance, probability, evidence = row
            was_loaded = start_iri and end_iri and any(item.startswith(VOCABULARY) for item in evidence or ())
            if was_loaded and self._gives_loaded:
                continue
            narrower, broader = self._node(start, start_iri), self._node(end, end_iri)
            link = RDF.type if instance else RDFS.subClassOf
            yield from self._once(broader, (RDF.type, _term(OWL.Class)))
            yield from self._once(narrower, (RDF.type, _term(OWL.NamedIndividual if instance else OWL.Class)))
            yield from _about(narrower, (link, broader))
            yield from _about(
                BlankNode(f"{start}{end}".replace(":", "")),
                (RDF.type, _term(OWL.Axiom)),
                (OWL.annotatedSource, narrower),
                (OWL.annotatedProperty, _term(link)),
                (OWL.annotatedTarget, broader),
                (f"{KBUILD}probability", probability),
                (f"{KBUILD}evidence", evidence),
            )

    def schema(self) -> _Triples:
        for key, name in self._pages.rows("Category", "", "n.id, n.name"):
            yield from _about(self._node(key), (RDF.type, _term(OWL.Class)), (RDFS.label, name))
        values = "n.id, b.id, coalesce(r.predicate, 'has ' + b.name), n.name, r.cardinality, r.score"
        for start, end, label, name, cardinality, score in self._pages.rows("Category", _link("RELATES_TO"), values):
            key = f"{start}-{end}".replace("category:", "")
            forward, backward = (NamedNode(f"{self._base}relation/{way}-{key}") for way in ("to", "from"))
            source, target = self._node(start), self._node(end)
            yield from _about(
                forward,
                (RDF.type, _term(OWL.ObjectProperty)),
                (RDFS.label, label),
                (RDFS.domain, source),
                (RDFS.range, target),
                (f"{KBUILD}cardinality", cardinality),
                (f"{KBUILD}score", score),
            )
            yield from _about(
                backward, (RDF.type, _term(OWL.ObjectProperty)), (RDFS.label, f"has {name}"), (OWL.inverseOf, forward)
            )
            # In N:1 a source has one target, and in 1:N a target has one source.
            for side, owner, link in ((-1, source, forward), (0, target, backward)):
                restriction = BlankNode(f"restriction{key}-{side + 1}")
                bound, number = (OWL.maxCardinality, "1") if cardinality[side] == "1" else (OWL.minCardinality, "0")
                yield from _about(owner, (RDFS.subClassOf, restriction))
                yield from _about(
                    restriction,
                    (RDF.type, _term(OWL.Restriction)),
                    (OWL.onProperty, link),
                    (bound, Literal(number, datatype=_term(XSD.nonNegativeInteger))),
                )

    def facts(self) -> _Triples:
        """Each fact is a triple, and each statement of it a reification that names its sentence and document."""
        pattern = (
            "MATCH (n)<-[:SUBJECT]-(s:Statement:Kbuild)-[:STATED_IN]->(d) WHERE (s.fact OR d:Dataset) "
            + "AND coalesce(d.format, '') <> 'rdf' " * self._gives_loaded
            + "OPTIONAL MATCH (s)-[:OBJECT]->(b)"
        )
        values = f"n.id, n.iri, s.predicate, b.id, b.iri, s.object, s.id, s.sentence, s.confidence, s.start, {_ITEM}"
        for page in self._pages.of("Concept", pattern, values):
            asserted = set()
            for start, start_iri, words, end, end_iri, value, key, sentence, confidence, offset, *item in page:
                subject, predicate = self._node(start, start_iri), NamedNode(f"{self._base}predicate/{_slug(words)}")
                fact = Triple(subject, predicate, self._node(end, end_iri) if end else Literal(value))
                yield from self._once(predicate, (RDF.type, _term(RDF.Property)), (RDFS.label, words))
                yield from self._item(*item)
                if fact not in asserted:
                    asserted.add(fact)
                    yield fact
                yield from _about(
                    self._node(key),
                    (RDF.type, [_term(RDF.Statement), _term(PROV.Entity)]),
                    (RDF.subject, subject),
                    (RDF.predicate, predicate),
                    (RDF.object, fact.object),
                    (PROV.value, sentence),
                    (PROV.wasDerivedFrom, self._node(item[0])),
                    (f"{KBUILD}confidence", confidence),
                    (f"{KBUILD}offset", offset),
                )

    def _item(self, key: str, name: str, path: str | None, row: str | None, day: str | None) -> _Triples:
        """A file is given by its name alone: the rest of its path is the user's own business."""
        return self._once(
            self._node(key),
            (RDF.type, [_term(PROV.Entity), _term(f"{KBUILD}Item")]),
            (DCTERMS.title, name),
            (DCTERMS.source, path and re.split(r"[/\\]", path)[-1]),
            (DCTERMS.identifier, row),
            (DCTERMS.date, day and Literal(day, datatype=_term(XSD.date))),
        )

    def _once(self, subject: _Node, *statements: tuple[str, object]) -> _Triples:
        if subject not in self._declared:
            self._declared.add(subject)
            yield from _about(subject, *statements)

    def _node(self, key: str, iri: str | None = None) -> _Node:
        if not iri:
            return NamedNode(self._base + key.replace(":", "/"))
        return BlankNode(iri[2:]) if iri.startswith("_:") else NamedNode(iri)


def _link(name: str) -> str:
    return f"MATCH (n)-[r:{name}]->(b) WHERE r.{OWN_PROPERTY}"


def _slug(words: str) -> str:
    """An XML name, which RDF/XML needs at the end of a predicate's IRI."""
    slug = re.sub(r"[^a-zA-Z0-9 ]", lambda found: f"-{ord(found[0]):x}-", words).replace(" ", "_")
    return slug if slug[:1].isalpha() else f"_{slug}"
