"""What the terms of well-known RDF vocabularies mean to kbuild."""

import re
from urllib.parse import unquote

from kbuild.records.rdf import DCTERMS, KBUILD, OWL, PROV, RDF, RDFS, SKOS, XSD

_SCHEMA = ("https://schema.org/", "http://schema.org/")
_FOAF = "http://xmlns.com/foaf/0.1/"
_DC = "http://purl.org/dc/elements/1.1/"
_SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
_OBO = "http://www.geneontology.org/formats/oboInOwl#"
_WIKIDATA = "http://www.wikidata.org/prop/direct/"


def _terms(namespaces: str | tuple[str, ...], names: str) -> tuple[str, ...]:
    spaces = (namespaces,) if isinstance(namespaces, str) else namespaces
    return tuple(space + name for name in names.split() for space in spaces)


TYPE, LITERAL_FORM = f"{RDF}type", f"{_SKOS_XL}literalForm"
# Each list of labels and definitions is in order of preference.
LABELS = (*_terms((SKOS, _SKOS_XL), "prefLabel"), f"{RDFS}label", *_terms((*_SCHEMA, _FOAF), "name"))
TITLES = _terms((DCTERMS, _DC), "title")  # which name no blank node: there they head notes
OTHER_LABELS = (
    *_terms((SKOS, _SKOS_XL), "altLabel hiddenLabel"),
    *_terms(_SCHEMA, "alternateName legalName"),
    f"{_OBO}hasExactSynonym",
)
DEFINITIONS = (
    f"{SKOS}definition",
    "http://purl.obolibrary.org/obo/IAO_0000115",
    *_terms((*_SCHEMA, DCTERMS, _DC), "description"),
    f"{RDFS}comment",
    f"{SKOS}scopeNote",
)
SUBCLASS = (f"{RDFS}subClassOf", f"{_WIKIDATA}P279")
INSTANCE = (TYPE, f"{_WIKIDATA}P31")
BROADER, NARROWER = _terms(SKOS, "broader broaderTransitive"), _terms(SKOS, "narrower narrowerTransitive")
DOMAINS = (f"{RDFS}domain", *_terms(_SCHEMA, "domainIncludes"))
RANGES = (f"{RDFS}range", *_terms(_SCHEMA, "rangeIncludes"))
FILLERS = _terms(OWL, "someValuesFrom hasValue onClass")
NUMBERS = _terms(OWL, "cardinality qualifiedCardinality minCardinality minQualifiedCardinality")

CLASSES = frozenset((f"{RDFS}Class", f"{OWL}Class"))
# Things of these types are the scaffolding of a vocabulary, or its provenance.
NOT_CONCEPTS = frozenset(
    (
        *_terms(RDF, "Property Statement List Seq Bag Alt"),
        *_terms(RDFS, "Datatype"),
        *_terms(SKOS, "ConceptScheme Collection OrderedCollection"),
        *_terms(OWL, "Ontology Axiom Restriction AllDifferent AllDisjointClasses DeprecatedClass"),
        *(f"{OWL}{kind}Property" for kind in ("Object", "Datatype", "Annotation", "Functional", "Transitive")),
        f"{_SKOS_XL}Label",
        f"{KBUILD}Item",
    )
)
# Terms of these namespaces are the language in which vocabularies are written, so they give no facts ...
LANGUAGE = (RDF, RDFS, OWL, XSD, SKOS, _SKOS_XL, KBUILD, _OBO)
# ... except these.
TELLING = frozenset(
    (
        *_terms(SKOS, "related exactMatch closeMatch broadMatch narrowMatch relatedMatch"),
        *_terms(OWL, "disjointWith equivalentClass sameAs differentFrom"),
    )
)
# On a class or a SKOS concept, these tell who edited its entry and when.
EDITORIAL = (DCTERMS, _DC, PROV, *_terms(_SCHEMA, "source contributor isPartOf"))
# These lead to a page or to another data set's name for the thing.
ADDRESSES = frozenset(
    (*TELLING, *_terms(_SCHEMA, "url sameAs image logo"), *_terms(_FOAF, "homepage page mbox depiction"))
)
KINDS = {
    name: kind
    for kind, names in {
        "person": "person human",
        "organization": "organization organisation company corporation",
        "place": "place location city country town",
        "event": "event",
        "product": "product",
    }.items()
    for name in names.split()
}

_BETWEEN_WORDS = re.compile(r"_+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_CODE = re.compile(r"\d{3}|^\W*\w?\d+$|\.\w{2,4}$|[?=@]")


def local_name(iri: str) -> str:
    return unquote(re.split(r"[#/]" if "/" in iri else r"[#:]", iri.rstrip("#/"))[-1]) or iri


def words_of(name: str) -> str:
    """ "Cheese Topping" for `CheeseTopping`. A name with underscores has its words marked already."""
    return " ".join((name.replace("_", " ") if "_" in name else _BETWEEN_WORDS.sub(" ", name)).split()) or name


def is_wordy(name: str) -> bool:
    """Whether the end of an IRI can serve as a name, not being a code or a file's name."""
    return not _CODE.search(name)
