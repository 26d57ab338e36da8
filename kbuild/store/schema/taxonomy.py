"""The taxonomy."""

from kbuild.store.schema.declarations import Node, Property, Relationship
from kbuild.store.schema.texts import CONCEPT

NODES: tuple[Node, ...] = ()
RELATIONSHIPS = (
    Relationship(
        "IS_A",
        (CONCEPT,),
        (CONCEPT,),
        "The start is a kind or an instance of the end; see [taxonomy](taxonomy.md).",
        {
            "probability": Property("float", "From 0 to 1. It is 1 if you or a loaded vocabulary said so."),
            "evidence": Property("string[]", "What speaks for it, each as `kind: detail`."),
        },
    ),
)
