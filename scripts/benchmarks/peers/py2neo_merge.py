"""py2neo's bulk merge of a pickled graph. It runs in py2neo's own environment."""

import json
import os
import pickle
import sys
import time
from pathlib import Path

from py2neo import Graph
from py2neo.bulk import merge_nodes, merge_relationships

_BATCH = 10_000
_KEY = ("Kbuild", "id")

wanted = pickle.loads(Path(sys.argv[1]).read_bytes())
graph = Graph(os.environ["NEO4J_URI"], auth=("neo4j", os.environ["NEO4J_PASSWORD"]))
nodes = [(labels, keys, [list(row) for row in rows]) for labels, keys, rows in wanted["nodes"]]
relationships = [
    (name, [*keys, "kbuild"], [(start, [*values, True], end) for start, end, *values in rows])
    for name, keys, rows in wanted["relationships"]
]

started = time.perf_counter()
constraint, *indexes = wanted["indexes"]
graph.run(constraint)  # merging needs it; the others are quicker to make afterwards
for labels, keys, rows in nodes:
    for at in range(0, len(rows), _BATCH):
        merge_nodes(graph.auto(), rows[at : at + _BATCH], _KEY, labels=set(labels), keys=keys)
for name, keys, links in relationships:
    identity = (name, "predicate") if "predicate" in keys else name
    for at in range(0, len(links), _BATCH):
        merge_relationships(graph.auto(), links[at : at + _BATCH], identity, _KEY, _KEY, keys=keys)
for statement in indexes:
    graph.run(statement)
graph.run("CALL db.awaitIndexes(3600)")
print(json.dumps({"seconds": time.perf_counter() - started}))
