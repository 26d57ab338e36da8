"""Making the database equal the wanted graph."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import polars as pl

from kbuild.hosting import Hosting
from kbuild.progress import Progress
from kbuild.records.graph import Graph
from kbuild.records.reports import Changes
from kbuild.store.bolt import await_indexes, create_indexes, write_difference
from kbuild.store.difference import find_difference, storable, stored_digests
from kbuild.store.importer import holds_only_marker, write_import_files
from kbuild.store.marker import Writer

# Below this many nodes and relationships, Bolt is done before the importer and the restart around it are.
IMPORTER_THRESHOLD = 150_000


class Begun(NamedTuple):
    writer: Writer
    stored: Future[pl.DataFrame]


def begin_writing(hosting: Hosting) -> Begun:
    """Mark the graph as incomplete, and let the server tell what it holds while the caller builds."""
    writer = hosting.writer()
    background = ThreadPoolExecutor(1)
    stored = background.submit(stored_digests, writer.database)
    background.shutdown(wait=False)
    return Begun(writer, stored)


def write_graph(
    graph: Graph, fingerprint: str | None, begun: Begun | None, hosting: Hosting, progress: Progress
) -> Changes:
    """`begun` is None if the load has not yet had a server to mark."""
    graph = storable(graph)
    if not hosting.is_untouched:
        begun = begun or begin_writing(hosting)
        begun.stored.result()
    # A server that has to start anyway is filled sooner by the importer, whatever the size: it plans no queries.
    is_large = graph.size >= (IMPORTER_THRESHOLD if begun else 1)
    if hosting.is_private and is_large and (not begun or holds_only_marker(begun.writer.database)):
        with progress.task("Importing the graph"):
            hosting.server.import_into_empty(partial(write_import_files, graph))
            create_indexes(hosting.database())
            writer = hosting.writer()
            await_indexes(writer.database)
        changes = Changes(added=graph.size)
    else:
        writer, stored = begun or begin_writing(hosting)
        with progress.task("Comparing with the database"):
            create_indexes(writer.database)
            await_indexes(writer.database)
            difference = find_difference(writer.database, graph, stored.result())
        writer.mark(writing=True)
        with progress.task("Writing the graph", total=difference.size) as advance:
            write_difference(writer, difference, advance)
        added, changed = difference.additions.size, sum(frame.height for frame in difference.changed_nodes.values())
        changes = Changes(added=added, changed=changed, removed=difference.size - added - changed)
    writer.mark(complete=True, writing=False, fingerprint=fingerprint, size=graph.size)
    return changes
