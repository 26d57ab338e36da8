"""RDF in any of its syntaxes. The parser is given bytes and no loader, so it can open no file and no address."""

import hashlib
import json
import re
from collections.abc import Iterator

from lxml import etree
from pyoxigraph import BlankNode, RdfFormat, Triple, parse

from kbuild.errors import UnusableFileError
from kbuild.read import limits
from kbuild.read.content import decode
from kbuild.read.fields import short
from kbuild.read.markup import declared_charset
from kbuild.records.rdf import BASE
from kbuild.records.texts import Reading, ReadOptions

_XML = re.compile(r"<[?!]|<[\w.-]+(?::[\w.-]+)?\s[^<>]*=")
_JSON = re.compile(r'(?:\[\s*)?\{\s*["}]|\[\s*\]\s*\Z')
_TOO_DEEP = f"Its values are nested more than {limits.RDF_NESTING} deep. Flatten them."
_SCHEMA_ORG = re.compile(r"https?://schema\.org/?(?:docs/jsonldcontext\.json(?:ld)?)?")
_SCHEMA_CONTEXT = {"@vocab": "https://schema.org/", "schema": "https://schema.org/", "id": "@id", "type": "@type"}


def read(data: bytes, options: ReadOptions) -> Reading:
    """Return the distinct triples of all the file's graphs."""
    # Blank nodes and relative IRIs hold within one file.
    mark = hashlib.blake2b(data, digest_size=6).hexdigest()
    text, syntax = _prepared(data, options)
    _check_quoted_triples(text)
    lines: dict[str, None] = {}
    size = 0
    try:
        for line in _lines(text, syntax, mark):
            lines[line] = None
            size += len(line)
            limits.check_triples(len(lines))
            limits.check_size(size, limits.UNPACKED_BYTES, "The file, with its prefixes spelled out,")
    except SyntaxError as error:
        name = "Turtle" if syntax == RdfFormat.TRIG else syntax.name
        raise UnusableFileError(f"It is not valid {name} ({short(error.msg)[:200]}). Correct it.") from error
    if not lines:
        raise UnusableFileError("It holds no triples. If it is JSON-LD, give it a @context; else leave it out.")
    return Reading(texts=[], rdf="".join(lines))


def _prepared(data: bytes, options: ReadOptions) -> tuple[str, RdfFormat]:
    """The content tells the syntax, since `.owl` and `.rdf` files come in all of them."""
    text = decode(data, options.encoding, declared_charset(data)).lstrip()
    if _XML.match(text):
        return _plain_xml(text), RdfFormat.RDF_XML
    if _JSON.match(text):
        return _self_contained(text), RdfFormat.JSON_LD
    return text, RdfFormat.TRIG  # which includes Turtle and N-Triples


def _check_quoted_triples(text: str) -> None:
    """The parser runs out of stack on triples within triples."""
    depth = 0
    for mark in re.finditer(r'<<|>>|"(?:[^"\\\n]|\\.)*+"?', text) if "<<" in text else ():
        depth = max(depth + (mark[0] == "<<") - (mark[0] == ">>"), 0)
        if depth > limits.RDF_NESTING:
            raise UnusableFileError(_TOO_DEEP)


def _lines(text: str, syntax: RdfFormat, mark: str) -> Iterator[str]:
    names: dict[BlankNode, str] = {}

    def spelled(term: object) -> str:
        if isinstance(term, BlankNode):
            return names.setdefault(term, f"_:b{mark}n{len(names)}")
        if isinstance(term, Triple):
            return f"<<( {' '.join(map(spelled, term))} )>>"
        return str(term)

    for quad in parse(text, syntax, base_iri=f"{BASE}file/{mark}/"):
        yield f"{spelled(quad.subject)} {quad.predicate} {spelled(quad.object)} .\n"


def _plain_xml(text: str) -> str:
    """With the file's own entities expanded by libxml2, which bounds their growth."""
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, load_dtd=False, encoding="utf-8")
    try:
        root = etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise UnusableFileError(_TOO_DEEP) from error
        cure = "Entities that name a file or an address are never read" if "not defined" in error.msg else "Correct it"
        raise UnusableFileError(f"It is not valid XML ({short(error.msg)[:200]}). {cure}.") from error
    if root.tag == "{http://www.w3.org/2002/07/owl#}Ontology" and "ontologyIRI" in root.attrib:
        raise UnusableFileError("It is OWL/XML, which is not RDF. Save it as Turtle or RDF/XML.")
    return str(etree.tostring(root, encoding="unicode"))


def _self_contained(text: str) -> str:
    try:
        document = json.loads(text)
    except RecursionError as error:
        raise UnusableFileError(_TOO_DEEP) from error
    except json.JSONDecodeError as error:
        raise UnusableFileError(f"Line {error.lineno}: It is not valid JSON ({error.msg}). Correct it.") from error
    return json.dumps(_with_contexts(document, 0))


def _with_contexts(value: object, depth: int, *, is_context: bool = False) -> object:
    """Put schema.org's context in place of its address, and refuse any other."""
    if depth > limits.RDF_NESTING:
        raise UnusableFileError(_TOO_DEEP)
    if isinstance(value, dict):
        return {
            key: _with_contexts(item, depth + 1, is_context=key in ("@context", "@import"))
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_with_contexts(item, depth + 1, is_context=is_context) for item in value]
    if not (is_context and isinstance(value, str)):
        return value
    if _SCHEMA_ORG.fullmatch(value):
        return _SCHEMA_CONTEXT
    raise UnusableFileError(
        f"Its context is at {short(value)[:200]}, and loading fetches nothing. Put the context into the file."
    )
