"""The graph's one declaration. Write queries, indexes, Browser's style and docs/schema.md are derived from it."""

from kbuild.store.schema import atlas, categories, datasets, links, matches, taxonomy, topics, types
from kbuild.store.schema.code import AUTHOR, CODE
from kbuild.store.schema.people import CORRESPONDENT, ITEM
from kbuild.store.schema.state import LEARNING
from kbuild.store.schema.texts import CONCEPT, DOCUMENT, SOURCE, STATEMENT

FORMAT = 1
OWN_LABEL = "Kbuild"  # on every node that kbuild wrote
OWN_PROPERTY = "kbuild"  # true on every relationship that kbuild wrote

_LEARNED = (categories, matches, topics, taxonomy, types, atlas)
_NODES = (SOURCE, DOCUMENT, CONCEPT, STATEMENT, CORRESPONDENT, ITEM, CODE, AUTHOR, *datasets.NODES, LEARNING)
NODES = {node.label: node for node in (*_NODES, *(node for part in _LEARNED for node in part.NODES))}
RELATIONSHIPS = {link.type: link for part in (links, *_LEARNED) for link in part.RELATIONSHIPS}


def index_statements() -> list[str]:
    """The one constraint is on our own label, so it never binds or trips over other data in the database."""
    statements = [f"CREATE CONSTRAINT kbuild_id IF NOT EXISTS FOR (n:{OWN_LABEL}) REQUIRE n.id IS UNIQUE"]
    for node in NODES.values():
        scope = f"IF NOT EXISTS FOR (n:{node.label}) ON"
        statements += [f"CREATE INDEX kbuild_{node.label.lower()}_{name} {scope} (n.{name})" for name in node.indexed]
        if node.searchable:
            # No node has the last property; it keeps a like index of the user's from counting as this one.
            properties = ", ".join(f"n.{name}" for name in (*node.searchable, OWN_PROPERTY))
            statements.append(f"CREATE FULLTEXT INDEX {node.search_index} {scope} EACH [{properties}]")
    return statements
