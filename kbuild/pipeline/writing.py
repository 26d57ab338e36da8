"""Making the database equal the wanted graph."""

from functools import partial

from kbuild.hosting import Hosting
from kbuild.progress import Progress
from kbuild.records.graph import Graph
from kbuild.records.reports import Changes
from kbuild.store.bolt import ensure_indexes, write_difference
from kbuild.store.difference import find_difference, storable
from kbuild.store.importer import holds_only_marker, write_import_files
from kbuild.store.marker import Writer

# Below this many nodes and relationships, Bolt is done before the importer and the restart around it are.
IMPORTER_THRESHOLD = 150_000


def write_graph(
    graph: Graph, fingerprint: str | None, writer: Writer | None, hosting: Hosting, intact: bool, progress: Progress
) -> Changes:
    """`writer` is None if the load has not yet had to mark the graph as incomplete."""
    graph = storable(graph)
    if not hosting.is_untouched:
        writer = writer or hosting.writer()
    if hosting.is_private and graph.size >= IMPORTER_THRESHOLD and (not writer or holds_only_marker(writer.database)):
        with progress.task("Importing the graph"):
            hosting.close()
            hosting.server.import_into_empty(partial(write_import_files, graph))
            writer = hosting.writer()
            ensure_indexes(writer.database)
        changes = Changes(added=graph.size)
    else:
        writer = writer or hosting.writer()
        with progress.task("Comparing with the database"):
            ensure_indexes(writer.database)
            difference = find_difference(writer.database, graph, trust_digests=intact)
        writer.mark(writing=True)
        with progress.task("Writing the graph", total=difference.size) as advance:
            write_difference(writer, difference, advance)
        added, changed = difference.additions.size, sum(frame.height for frame in difference.changed_nodes.values())
        changes = Changes(added=added, changed=changed, removed=difference.size - added - changed)
    writer.mark(complete=True, writing=False, fingerprint=fingerprint, size=graph.size)
    return changes
