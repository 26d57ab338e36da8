"""Learned trees."""

from kbuild.store.schema.code import CODE
from kbuild.store.schema.declarations import Node, Property, Relationship
from kbuild.store.schema.people import CORRESPONDENT, ITEM

TOPIC = Node(
    "Topic",
    "A group that `learn groups` found; see [groups](groups.md).",
    "#FFD86E",
    {
        "name": Property("string", "Its central members and its subjects."),
        "key": Property("string", "Its place in the tree, as in `people/2.1`. Larger groups come first."),
        "network": Property("string", "`people`, `items` or `code`."),
        "level": Property("integer", "0 for the root of a tree."),
        "position": Property("integer", "Its row in the printed tree, from 0."),
        "size": Property("integer", "How many members it has, with those of its subtopics."),
        "central": Property("string[]", "The names of its central members."),
        "keywords": Property("string[]", "The concepts that its texts are most about."),
        "distinctive": Property("string[]", "Those that set it apart from its siblings."),
    },
    indexed=("key", "name", "level"),
)
NODES = (TOPIC,)
RELATIONSHIPS = (
    Relationship("SUBTOPIC_OF", (TOPIC,), (TOPIC,), "The start is a part of the end."),
    Relationship(
        "IN_TOPIC",
        (CORRESPONDENT, ITEM, CODE),
        (TOPIC,),
        "The smallest group that holds the member.",
        {"score": Property("float", "How central it is there, from 0 to 1.")},
    ),
)
