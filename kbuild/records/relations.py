"""Annotated instances, and the relations that are learned from them."""

from typing import NamedTuple

from msgspec import Struct

CARDINALITIES = ("1:1", "1:N", "N:1", "M:N")
WEIGHTED, DOCUMENTS = METHODS = ("weighted", "documents")
KIND, CLASS = GROUPINGS = ("kind", "class")


class Instance(NamedTuple):
    """Offsets count characters, and the end is the first one after it."""

    concept: str
    start: int
    end: int
    extent: tuple[int, int] | None = None  # of a compound instance: what encloses it and all its fillers
    identity: str = ""  # the same for all mentions of one thing


class Annotations(NamedTuple):
    documents: list[list[Instance]]
    problems: list[str]  # what was left out, each with its place, cause and cure


class Relation(Struct, frozen=True):
    source: str
    target: str
    score: float
    share: float
    cardinality: str
    documents: int
    rank: int
    predicate: str | None = None


class Schema(Struct, frozen=True):
    instances: dict[str, int]  # by concept
    relations: list[Relation]
    window: int
    by: str = ""  # one of GROUPINGS, if it was learned from the graph's entities
    fingerprint: str = ""  # of those entities
