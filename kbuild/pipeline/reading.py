"""Reading the files that the cache does not know."""

import secrets
from contextlib import suppress

import polars as pl

from kbuild.errors import UnusableFileError
from kbuild.pipeline.cache import KEY, Cache
from kbuild.pipeline.code_files import read_any_file
from kbuild.pipeline.inventory import File, Listing, content_key, lost_source_error, printable
from kbuild.pipeline.workers import batched, map_batches
from kbuild.progress import Progress
from kbuild.read.content import is_unreadable
from kbuild.records.texts import Reading, ReadOptions

_BATCH_BYTES = 4_000_000
_BYTES_PER_FILE = 20_000  # what opening a file costs, as bytes
_Job = tuple[File, ReadOptions]


def read_sources(listings: list[Listing], cache: Cache, progress: Progress) -> pl.DataFrame:
    """One row a file: `source`, `path`, `KEY`, the fields of `Reading`, and `unsettled` if it changed meanwhile."""
    known = set(cache.frame()[KEY])
    jobs: dict[str, _Job] = {}
    for listing in listings:
        for file in listing.files:
            if file.key not in known:
                if listing.missing:
                    raise lost_source_error(listing.source)
                jobs.setdefault(file.key, (file, listing.source.read_options))
    stand_ins: dict[str, str] = {}
    batches = batched(jobs.values(), lambda job: job[0].size + _BYTES_PER_FILE, _BATCH_BYTES)
    with progress.task("Reading files", total=len(jobs)) as advance:
        for batch, results in map_batches(_read_batch, batches, _crashed):
            cache.add([key for key, _ in results], [reading for _, reading in results])
            stand_ins.update((file.key, key) for (file, _), (key, _) in zip(batch, results, strict=True))
            advance(len(batch))
    files = [
        (listing.source.path, printable(file.path), key := stand_ins.get(file.key, file.key), key != file.key)
        for listing in listings
        for file in listing.files
    ]
    schema = {"source": pl.String, "path": pl.String, KEY: pl.String, "unsettled": pl.Boolean}
    return pl.DataFrame(files, schema=schema, orient="row").join(cache.frame(), on=KEY, maintain_order="left")


def _read_batch(jobs: list[_Job]) -> list[tuple[str, Reading]]:
    results = []
    for file, options in jobs:
        was_opened = True
        try:
            reading = read_any_file(file.path, options)
        except UnusableFileError as error:
            reading, was_opened = Reading(texts=[], problems=[str(error)]), not is_unreadable(error)
        # Neither a passing failure, nor what a file held after it changed, is cached under its earlier content.
        key = secrets.token_hex(16)
        with suppress(OSError):
            key = file.key if was_opened and content_key(file.path, options) == file.key else key
        results.append((key, reading))
    return results


def _crashed(job: _Job) -> tuple[str, Reading]:
    problem = "Reading it crashed, or ran out of memory. Save it again, or in another format."
    return job[0].key, Reading(texts=[], problems=[problem])
