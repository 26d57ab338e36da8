"""The learned schema."""

from kbuild.store.schema.declarations import Node, Property, Relationship

CATEGORY = Node(
    "Category",
    "A type of annotation, or a class of entities, that `learn schema` related; see [relations](relations.md).",
    "#A5ABF0",
    {
        "name": Property("string", "The type, class or kind."),
        "instances": Property("integer", "How many instances the texts have."),
    },
)
NODES = (CATEGORY,)
RELATIONSHIPS = (
    Relationship(
        "RELATES_TO",
        (CATEGORY,),
        (CATEGORY,),
        "Instances of the start tend to overlap instances of the end.",
        {
            "score": Property("float", "The semantic correlation."),
            "share": Property("float", "The end's share of the start's overlaps."),
            "cardinality": Property("string", "`1:1`, `1:N`, `N:1` or `M:N`; in `N:1` many starts share one end."),
            "documents": Property("integer", "In how many documents they overlap."),
            "rank": Property("integer", "Its place among the start's partners, from 1."),
            "predicate": Property("string", "For kbuild's own entities, the commonest predicate of such facts."),
        },
        caption="{cardinality}",
    ),
)
