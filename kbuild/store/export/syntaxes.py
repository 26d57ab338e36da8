"""Writing triples in one of RDF's syntaxes, not all of which can hold every triple."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from kbuild.errors import UsageError
from kbuild.records.cells import xml_text
from kbuild.records.rdf import RDF, RDFS

_FORMATS = {
    "turtle": RdfFormat.TURTLE,
    "ntriples": RdfFormat.N_TRIPLES,
    "rdfxml": RdfFormat.RDF_XML,
    "jsonld": RdfFormat.JSON_LD,
}
_ENDS_IN_XML_NAME = re.compile(r"[^\W\d][\w.-]*\Z")
_TYPE, _RESOURCE = NamedNode(f"{RDF}type"), NamedNode(f"{RDFS}Resource")
_CURE = "Export as Turtle (.ttl), which holds everything."


def write_triples(triples: Iterable[Triple], kind: str, prefixes: dict[str, str], file: BinaryIO) -> int:
    """Gives how many were written."""
    count = 0

    def counted() -> Iterator[Triple]:
        nonlocal count
        for triple in _fit_for_xml(triples) if kind == "rdfxml" else triples:
            count += 1
            yield triple

    try:
        serialize(counted(), file, _FORMATS[kind], prefixes=prefixes)
    except OSError as error:
        if error.errno:  # the disk's, and not the syntax's
            raise
        raise UsageError(f"{error}. {_CURE}") from error
    return count


def _fit_for_xml(triples: Iterable[Triple]) -> Iterator[Triple]:
    """The serializer names elements after predicates, and after a type that comes first, without checking them."""
    previous = None
    for subject, predicate, value in triples:
        if not _ENDS_IN_XML_NAME.search(predicate.value):
            raise UsageError(f"RDF/XML cannot hold the predicate {predicate}, which ends in no XML name. {_CURE}")
        if isinstance(value, Literal) and (text := xml_text(value.value)) != value.value:
            value = Literal(text, language=value.language)
        is_first_type = predicate == _TYPE and subject != previous
        if is_first_type and isinstance(value, NamedNode) and not _ENDS_IN_XML_NAME.search(value.value):
            yield Triple(subject, _TYPE, _RESOURCE)  # true of everything
        yield Triple(subject, predicate, value)
        previous = subject
