"""Learned types and groups of predicates."""

from kbuild.store.schema.declarations import Node, Property, Relationship
from kbuild.store.schema.texts import CONCEPT

_NUMBERED = {
    "position": Property("integer", "Its number, from 1. Those with more facts come first."),
    "size": Property("integer", "How many members it has."),
    "facts": Property("integer", "The sum of its members' facts."),
}
TYPE = Node(
    "Type",
    "Concepts that stand in like relations; see [types](types.md).",
    "#DA7194",
    {
        "name": Property("string", "Its kind, its first keywords and its leading members."),
        "key": Property("string", "As in `types/3`."),
        **_NUMBERED,
        "kind": Property("string", "The usual `kind` of its members."),
        "keywords": Property("string[]", "The terms that mark the documents of its members."),
        "roles": Property("string[]", "The commonest predicates of its members, with a dash in the member's place."),
    },
    indexed=("key", "position"),
)
RELATION = Node(
    "Relation",
    "A group of predicates that link the same types.",
    "#569480",
    {
        "name": Property("string", "Its leading predicates."),
        "key": Property("string", "As in `relations/2`."),
        **_NUMBERED,
        "predicates": Property("string[]", "All of them, commonest first."),
    },
    indexed=("key", "position"),
)
NODES = (TYPE, RELATION)
RELATIONSHIPS = (
    Relationship(
        "HAS_TYPE",
        (CONCEPT,),
        (TYPE,),
        "The concept's one learned type.",
        {
            "facts": Property("integer", "How many facts the concept has."),
            "variant_of": Property("string", "For a phrase of a table, the commoner name that it seems to stand for."),
        },
    ),
    Relationship(
        "BLOCK",
        (TYPE,),
        (TYPE,),
        "Facts of one group of predicates lead from members of the start to members of the end.",
        {
            "relation": Property("string", "The `key` of the group."),
            "predicate": Property("string", "The commonest of them here."),
            "facts": Property("integer", "How many."),
        },
        caption="{predicate}",
    ),
)
