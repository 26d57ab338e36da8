"""Extracting the findings of the texts that the cache does not know."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

import msgspec
import polars as pl

from kbuild.errors import KbuildError
from kbuild.pipeline.cache import KEY, Cache
from kbuild.pipeline.cluster import cluster_in_use, map_on_cluster
from kbuild.pipeline.extractors import PARSED_LANGUAGE, Job, parse_batch, quick_batch
from kbuild.pipeline.versions import extraction_version
from kbuild.pipeline.workers import batched, map_batches
from kbuild.progress import Progress
from kbuild.runtime.models import model_folder
from kbuild.settings import Settings

_PARSED_BATCH_CHARACTERS = 80_000  # under a second, which is all that a crash can lose
_QUICK_BATCH_CHARACTERS = 1_000_000


def extract(
    texts: pl.DataFrame, parsed: Cache, quick: Cache, settings: Settings, progress: Progress
) -> tuple[pl.DataFrame, int]:
    """`id`, `is_foreign` and the fields of `Findings` for each `id` and `text`; and how many texts took work.

    A text that the parser found foreign gets terms alone. A quick load parses nothing, but keeps what was parsed.
    """
    worked: set[str] = set()
    cluster = cluster_in_use()

    def fill(
        cache: Cache, wanted: pl.DataFrame, title: str, limit: int, function: Callable[[list[Job]], list[bytes]]
    ) -> None:
        unknown = wanted.join(cache.frame(), left_on="id", right_on=KEY, how="anti", maintain_order="left")
        jobs = unknown.select("id", "text").rows()
        if not jobs:
            return
        batches = batched(jobs, lambda job: len(job[1]), limit)
        if cluster:
            results = map_on_cluster(cluster, function, batches, progress)
        else:
            if cache is parsed:
                model_folder(settings.model, progress)  # a download shows its progress here, and not in a worker
            results = map_batches(function, batches, _crashed)
        with progress.task(title, total=sum(len(text) for _, text in jobs)) as advance, closing(results):
            for batch, findings in results:
                cache.add([key for key, _ in batch], [msgspec.Raw(encoded) for encoded in findings])
                advance(sum(len(text) for _, text in batch))
        worked.update(key for key, _ in jobs)

    def cached(cache: Cache, wanted: pl.DataFrame) -> pl.DataFrame:
        return cache.frame().rename({KEY: "id"}).join(wanted.select("id"), on="id", how="semi")

    if not settings.quick:
        parse = partial(parse_batch, extraction_version(), settings.model)
        fill(parsed, texts, "Extracting facts", _PARSED_BATCH_CHARACTERS, parse)
    found = cached(parsed, texts).filter(language=PARSED_LANGUAGE)
    rest = texts.join(found.select("id"), on="id", how="anti")
    fill(quick, rest, "Extracting terms", _QUICK_BATCH_CHARACTERS, partial(quick_batch, extraction_version()))
    terms = cached(quick, rest).with_columns(is_foreign=not settings.quick)
    return pl.concat([found.with_columns(is_foreign=False), terms]), len(worked)


def _crashed(job: Job) -> bytes:
    raise KbuildError(
        f"A worker died twice on the text that starts {job[1][:40]!r}, probably for lack of memory. "
        "Free some and load again; the work so far is kept."
    )
