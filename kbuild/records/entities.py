"""What RDF files and tables of triples say, before it is joined to the concepts of the texts."""

from typing import NamedTuple

CLASS, SUBJECT_HEADING, INDIVIDUAL = "class", "subject heading", "individual"


class Entity(NamedTuple):
    identity: str  # an IRI, a blank node, or a table's name for it in lower case
    names: tuple[str, ...]  # to look for in texts; the first is the preferred one
    role: str  # CLASS, SUBJECT_HEADING (a SKOS concept) or INDIVIDUAL
    dataset: int | None  # the first that speaks of it; None for a class of another vocabulary
    aliases: tuple[str, ...] = ()  # further names, which are not looked for: those in other languages, and codes
    kind: str = ""  # where its type tells
    iri: str | None = None
    definition: str | None = None


class Claim(NamedTuple):
    """A triple between identities. One that ends in a value has no `object`."""

    dataset: int
    subject: str
    predicate: str
    object: str | None
    value: str | None = None
    sentence: str | None = None


class Knowledge(NamedTuple):
    entities: list[Entity]
    claims: list[Claim]
    broader: list[tuple[int, str, str]]  # dataset, narrower and broader
