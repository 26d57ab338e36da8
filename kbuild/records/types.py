"""What `learn types` takes and finds."""

from msgspec import Struct

from kbuild.records.graph import node_id

OPEN, CLOSED = WORLDS = ("open", "closed")
CHAINS, SWEEPS = 4, 60
MODEL_FILE = "types.npz"
NamedTriple = tuple[str, str, str]


class TypeOptions(Struct, frozen=True):
    table: str | None = None  # the path of the one dataset to learn from
    unobserved: list[NamedTriple] = []
    world: str | None = None
    chains: int = CHAINS
    sweeps: int = SWEEPS


class ConceptType(Struct, frozen=True):
    members: list[list[str]]  # concepts' ids; those of one list are variants of a name
    keywords: list[str]  # concepts' ids


class Typing(Struct, frozen=True):
    fingerprint: str  # of the facts
    table: str | None
    types: list[ConceptType]
    relations: list[list[str]]  # predicates' ids


def predicate_id(predicate: str) -> str:
    return node_id("Predicate", predicate)
