"""What a declaration says."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Property(NamedTuple):
    type: str  # string, integer, float, boolean, date or datetime; with [] a list of them
    meaning: str


class Subtype(NamedTuple):
    label: str
    colour: str


@dataclass(frozen=True)
class Node:
    label: str
    meaning: str
    colour: str
    properties: Mapping[str, Property]
    subtypes: Mapping[str, Subtype] = field(default_factory=dict)  # a second label, by the value of `kind`
    indexed: tuple[str, ...] = ()
    searchable: tuple[str, ...] = ()  # properties of its full-text index

    @property
    def search_index(self) -> str:
        return f"kbuild_{self.label.lower()}_search"


@dataclass(frozen=True)
class Relationship:
    type: str
    start: tuple[Node, ...]
    end: tuple[Node, ...]
    meaning: str
    properties: Mapping[str, Property] = field(default_factory=dict)
    caption: str = "<type>"  # in Neo4j Browser
