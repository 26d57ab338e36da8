"""Bringing the graph up to date with the sources. A first build, an update and a repair are all this."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec

from kbuild.errors import UsageError
from kbuild.hosting import Hosting
from kbuild.pipeline.inventory import take_inventory
from kbuild.pipeline.learned import Learner, read_learned, write_learned
from kbuild.pipeline.versions import digest, linking_version, parsing_version, reading_version
from kbuild.progress import Progress
from kbuild.records.reports import Changes
from kbuild.settings import Settings
from kbuild.store.marker import is_intact

CACHE_FOLDER = "cache"


def bring_up_to_date(
    folder: Path, settings: Settings, hosting: Hosting, progress: Progress, learner: Learner | None = None
) -> Changes:
    """The caller holds the knowledge base's lock."""
    # A server that has never run waits until there is a graph, since the importer would only have to stop it again.
    untouched = hosting.is_untouched
    if untouched:
        hosting.server.download()
    marker = None if untouched else hosting.marker()
    cache_folder = folder / CACHE_FOLDER
    listings = take_inventory(settings.sources, folder, cache_folder, progress)
    learned = read_learned(folder)
    inputs = digest(
        msgspec.msgpack.encode(
            [(listing.source, listing.files, listing.skipped, listing.missing, listing.project) for listing in listings]
        ),
        msgspec.msgpack.encode(msgspec.structs.replace(settings, id="", connection=None)),
        reading_version(),
        parsing_version(settings.model),
        linking_version(),
    )
    is_current = marker and marker.complete and marker.fingerprint == f"{inputs}.{digest(learned)}" and not learner
    if marker and is_current and is_intact(hosting.database(), marker):
        return Changes()

    for matrix in cache_folder.glob("*items-*"):  # it holds words of sources that may have gone
        if not matrix.name.startswith(f"items-{inputs}-"):
            matrix.unlink(missing_ok=True)
    with ThreadPoolExecutor(1) as background:
        if untouched:
            background.submit(hosting.server.prepare)  # if this fails, the start does it again and tells why
        # Only now, so that a load with nothing to do does not pay for these imports.
        from kbuild.pipeline.building import build_graph
        from kbuild.pipeline.writing import begin_writing, write_graph

        begun = None if untouched else begin_writing(hosting)
        try:
            build = build_graph(listings, settings, cache_folder, progress, learned, learner)
        except UsageError:  # a refusal leaves the graph as it was
            if begun and marker:
                begun.writer.mark(complete=marker.complete)
            raise
    if build.learned != learned:
        write_learned(folder, build.learned)
    fingerprint = f"{inputs}.{digest(build.learned)}"  # in two parts, since an edit of topics changes only one
    # A file that changed under us leaves no fingerprint, so the next load looks again.
    written = write_graph(build.graph, fingerprint if build.settled else None, begun, hosting, progress)
    return msgspec.structs.replace(written, extracted=build.extracted)
