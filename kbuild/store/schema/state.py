"""What the graph says of itself."""

from kbuild.store.schema.declarations import Node, Property

KNOWLEDGE_BASE = Node(
    "KnowledgeBase",
    "The one node that tells whether the graph is complete.",
    "#A5ABB6",
    {
        "name": Property("string", "`kbuild`."),
        "owner": Property("string", "The `id` in kbuild.toml."),
        "format": Property("integer", "The version of this schema."),
        "complete": Property("boolean", "False from the start of a load that changes something until its end."),
        "fingerprint": Property("string", "Changes whenever the sources or settings behind the graph do."),
        "size": Property("integer", "How many nodes and relationships the last complete write left."),
        "writing": Property("boolean", "A load has begun to write and has not finished."),
        "load": Property("string", "The load that may write now."),
    },
)
LEARNING = Node(
    "Learning",
    "One result of a learner, and whether it still fits the graph.",
    "#A5ABB6",
    {
        "name": Property("string", "What was learned."),
        "command": Property("string", "The command that learns it again."),
        "size": Property("integer", "How many members or links it has."),
        "stale": Property("boolean", "What the learner saw has changed since."),
    },
)
