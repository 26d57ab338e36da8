"""Learned trees."""

from kbuild.store.schema.code import CODE
from kbuild.store.schema.declarations import Node, Property, Relationship
from kbuild.store.schema.people import CORRESPONDENT, ITEM
from kbuild.store.schema.texts import DOCUMENT

TOPIC = Node(
    "Topic",
    "A [topic](topics.md) of `learn topics` or of your own, or a [group](groups.md) that `learn groups` found.",
    "#FFD86E",
    {
        "name": Property("string", "Yours; else a topic's leading words, or a group's central members and subjects."),
        "key": Property("string", "Its place in the tree, as in `documents/2.1` or `people/2`."),
        "network": Property(
            "string",
            "`documents`, `messages`, `correspondents` or `classes`; of a group, `people`, `items` or `code`.",
        ),
        "level": Property("integer", "0 for the root of a tree."),
        "position": Property("integer", "Its row in the printed tree, from 0."),
        "size": Property("integer", "How many members it has, with those of its subtopics."),
        "central": Property("string[]", "The names of its typical items, or central members."),
        "keywords": Property("string[]", "The words, or for a group the concepts, that its texts are most about."),
        "distinctive": Property("string[]", "Those that set it apart from its siblings."),
        "edited": Property("boolean", "You made or changed it, so a refit keeps it."),
    },
    indexed=("key", "name", "level", "network"),
)
NODES = (TOPIC,)
RELATIONSHIPS = (
    Relationship("SUBTOPIC_OF", (TOPIC,), (TOPIC,), "The start is a part of the end."),
    Relationship(
        "IN_TOPIC",
        (DOCUMENT, CORRESPONDENT, ITEM, CODE),
        (TOPIC,),
        "The smallest topic or group of a tree that holds it.",
        {"score": Property("float", "How typical or central it is there, from 0 to 1.")},
    ),
)
