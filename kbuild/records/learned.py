"""What learners found. It holds ids and no names: those come from the graph at each build."""

from typing import NamedTuple

from msgspec import Struct

from kbuild.records.comparison import Matches
from kbuild.records.graph import Graph
from kbuild.records.languages import Lexicon
from kbuild.records.ontology import Ontology
from kbuild.records.relations import Schema
from kbuild.records.retrieval import Map
from kbuild.records.taxonomy import Taxonomy
from kbuild.records.topics import Tree
from kbuild.records.types import Typing


class Learned(Struct, frozen=True, omit_defaults=True):
    groups: dict[str, Tree] = {}  # by network
    taxonomy: Taxonomy | None = None
    types: Typing | None = None
    matches: list[Matches] = []
    topics: dict[str, Ontology] = {}  # by kind of item; these keep their keywords until the items change
    atlases: dict[str, Map] = {}  # by kind of item
    schema: Schema | None = None
    languages: Lexicon | None = None


NOTHING_LEARNED = Learned()


class Outcome(NamedTuple):
    """One result, as `status` lists it."""

    name: str  # a plural, such as "groups of people"
    command: str  # that learns it again, such as "learn groups"
    size: int
    stale: bool


class Joined(NamedTuple):
    graph: Graph  # with the result's nodes and relationships
    learned: Learned  # without what the graph no longer holds
    outcomes: list[Outcome]
