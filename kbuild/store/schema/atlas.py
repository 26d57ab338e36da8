"""Maps of the items."""

from kbuild.store.schema.code import CODE
from kbuild.store.schema.declarations import Node, Property, Relationship
from kbuild.store.schema.people import CORRESPONDENT
from kbuild.store.schema.texts import DOCUMENT

ATLAS = Node(
    "Atlas",
    "A map that `atlas` laid out; see [atlas](atlas.md).",
    "#A5ABB6",
    {"name": Property("string", "`documents`, `messages`, `correspondents` or `classes`.")},
)
NODES = (ATLAS,)
RELATIONSHIPS = (
    Relationship(
        "PLACES",
        (ATLAS,),
        (DOCUMENT, CORRESPONDENT, CODE),
        "The item's place on the map.",
        {"x": Property("float", "From 0 at the left to 1."), "y": Property("float", "From 0 at the bottom to 1.")},
    ),
)
