"""Writing the Reuters graph, with its indexes, against py2neo's bulk merge. Each side ends when every index is online.

A first load begins with no server, so there each side's time has the one start that it needs. Into a server that
is already running, only ours has a start, since the importer must stop it.
"""

import pickle
import time
from collections.abc import Iterator
from pathlib import Path

import psutil
from benchmarks.harness import PEERS, Comparison, Measurement, measure, peer_python
from benchmarks.stories import full_build, stopped_afterwards

from kbuild import KnowledgeBase
from kbuild.pipeline.building import build_graph
from kbuild.pipeline.inventory import take_inventory
from kbuild.pipeline.load import CACHE_FOLDER
from kbuild.pipeline.writing import begin_writing, write_graph
from kbuild.progress import SILENT
from kbuild.records.graph import Graph
from kbuild.records.learned import Learned
from kbuild.settings import read_settings
from kbuild.store.bolt import by_labels
from kbuild.store.difference import storable
from kbuild.store.schema import NODES, index_statements


def run(data: Path, scratch: Path) -> Iterator[Comparison]:
    folder, _ = full_build(data, scratch)
    settings, cache = read_settings(folder), folder / CACHE_FOLDER
    listings = take_inventory(settings.sources, folder, cache, SILENT)
    graph = build_graph(listings, settings, cache, SILENT, Learned(), None).graph

    with stopped_afterwards(scratch / "py2neo") as kb:
        started = time.perf_counter()
        server = kb.db.start()
        start_seconds = time.perf_counter() - started
        plain = scratch / "graph.pickle"
        plain.write_bytes(pickle.dumps(_as_lists(storable(graph))))
        command = [
            peer_python("py2neo", "py2neo==2021.2.4"),
            PEERS / "py2neo_merge.py",
            plain,
        ]
        theirs = measure(command, {"NEO4J_URI": str(server.uri), "NEO4J_PASSWORD": str(server.password)})
        counts = kb.status().counts

    with_start = theirs._replace(seconds=theirs.seconds + start_seconds)
    for state, rival in (("new", with_start), ("running", theirs), ("occupied", theirs)):
        with stopped_afterwards(scratch / state) as kb:
            ours = _write(graph, kb, state)
            if kb.status().counts != counts:
                raise SystemExit(f"The graphs differ: {kb.status().counts} and {counts}.")
        way = "Bolt" if state == "occupied" else "importer"
        yield Comparison(f"write {graph.size:,} elements: {state} server, {way}", ours, "py2neo", rival, 2)


def _write(graph: Graph, kb: KnowledgeBase, state: str) -> Measurement:
    kb._folder.create()
    hosting = kb._folder.hosting()
    if state == "occupied":
        kb.query(cypher="CREATE (:Occupant)", write=True)  # the importer never replaces other data
    begun = None if state == "new" else begin_writing(hosting)
    started = time.perf_counter()
    write_graph(graph, None, begun, hosting, SILENT)
    return Measurement(time.perf_counter() - started, psutil.Process().memory_info().rss / 2**20)


def _as_lists(graph: Graph) -> dict[str, object]:
    parts = [part for label, frame in graph.nodes.items() for part in by_labels(NODES[label], frame)]
    return {
        "indexes": index_statements(),
        "nodes": [(labels.split(":"), frame.columns, frame.rows()) for labels, frame in parts],
        "relationships": [(name, frame.columns[2:], frame.rows()) for name, frame in graph.relationships.items()],
    }
