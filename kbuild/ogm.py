"""For applications built on py2neo (`pip install "kbuild[py2neo]"`), which the rest of kbuild does not use.

Each label of the schema is an object class here, such as `kbuild.ogm.Concept`. A relationship is an attribute named
by its type in lower case at its start, and with `_of` added at its end: `document.mentions`, `concept.mentions_of`.
"""

import os
from typing import TYPE_CHECKING, Any

from py2neo import Graph
from py2neo.ogm import Label, Model, Property, RelatedFrom, RelatedTo

from kbuild.hosting import PASSWORD_VARIABLE
from kbuild.store.schema import NODES, RELATIONSHIPS
from kbuild.store.schema.declarations import Node

if TYPE_CHECKING:
    from kbuild import KnowledgeBase


def graph_of(kb: "KnowledgeBase") -> Graph:
    """A py2neo `Graph` on the knowledge base's server, which is started if need be."""
    server = kb.db.info()
    if server.private:
        server = kb.db.start()
    password = server.password or os.environ.get(PASSWORD_VARIABLE)
    return Graph(server.uri, auth=(server.user, password), name=server.database)


def _model(node: Node) -> Any:
    members: dict[str, Any] = {"__doc__": node.meaning, "__module__": __name__, "__primarykey__": "id"}
    members |= {name: Property() for name in ("id", *node.properties)}
    members |= {f"is_{subtype.label.lower()}": Label(subtype.label) for subtype in node.subtypes.values()}
    for name, declared in RELATIONSHIPS.items():
        for here, there, related, suffix in (
            (declared.start, declared.end, RelatedTo, ""),
            (declared.end, declared.start, RelatedFrom, "_of"),
        ):
            for other in there if node in here else ():
                # Further kinds of end, and names that a property has, take the end's label too.
                attribute = f"{name.lower()}{suffix}"
                attribute += f"_{other.label.lower()}" if attribute in members else ""
                members[attribute] = related(other.label, name)
    return type(Model)(node.label, (Model,), members)


globals().update({label: _model(node) for label, node in NODES.items()})
