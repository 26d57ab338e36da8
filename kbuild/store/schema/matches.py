"""What `compare` stores."""

from kbuild.store.schema.declarations import Node, Property, Relationship
from kbuild.store.schema.texts import DOCUMENT

NODES: tuple[Node, ...] = ()
RELATIONSHIPS = (
    Relationship(
        "SAME_EVENT",
        (DOCUMENT,),
        (DOCUMENT,),
        "Articles of two compared sources report one event; see [compare](compare.md). The direction means nothing.",
        {"score": Property("float", "The cosine of their words.")},
        caption="{score}",
    ),
)
