"""Storing changed ontologies, in the folder and in the database, without linking the sources again."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from kbuild.errors import UsageError
from kbuild.files import write_whole
from kbuild.hosting import Hosting
from kbuild.pipeline.learned import with_outcomes, write_learned
from kbuild.pipeline.versions import digest
from kbuild.records.graph import Graph
from kbuild.records.learned import Learned
from kbuild.records.ontology import Ontology, Pending
from kbuild.store.marker import is_intact

PENDING_FILE = "topics-pending.json"


def holds(hosting: Hosting, learned: Learned) -> bool:
    """Whether the database is whole, and was last written from `learned`."""
    marker = hosting.marker()
    if not (marker and marker.complete and marker.fingerprint):
        return False
    return marker.fingerprint.endswith(digest(learned)) and is_intact(hosting.database(), marker)


def store_ontology(folder: Path, hosting: Hosting, learned: Learned, ontology: Ontology) -> None:
    """The caller holds the lock, and the database holds `learned`. If this is cut short, the next load repairs it."""
    from kbuild.store.patch import write_patch

    earlier, marker = learned.topics.get(ontology.of), hosting.marker()
    if ontology == earlier or not marker:
        return
    before, after = _part(earlier), _part(ontology)
    learned = replace(learned, topics=learned.topics | {ontology.of: ontology})
    write_learned(folder, learned)
    writer = hosting.writer()
    writer.mark(writing=True)
    write_patch(writer, before, after)
    fingerprint = marker.fingerprint and f"{marker.fingerprint.partition('.')[0]}.{digest(learned)}"
    writer.mark(complete=True, writing=False, fingerprint=fingerprint, size=marker.size + after.size - before.size)


def _part(ontology: Ontology | None) -> Graph:
    from kbuild.pipeline.learn_topics import joined_topics

    joined = joined_topics(Graph({}, {}), Learned(topics={ontology.of: ontology} if ontology else {}))
    return with_outcomes(joined.graph, joined.outcomes)


def read_pending(folder: Path) -> Pending:
    path = folder / PENDING_FILE
    try:
        return msgspec.json.decode(path.read_bytes(), type=Pending) if path.exists() else Pending()
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UsageError(f"{path} is damaged ({error}). Delete it; it holds only unfinished work.") from error


def write_pending(folder: Path, pending: Pending) -> None:
    if pending == Pending():
        (folder / PENDING_FILE).unlink(missing_ok=True)
    else:
        write_whole(folder / PENDING_FILE, msgspec.json.encode(pending))
