"""Extracting the findings of the texts that the cache does not know."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
import polars as pl

from kbuild.errors import KbuildError
from kbuild.pipeline.cache import KEY, Cache
from kbuild.pipeline.workers import batched, map_batches
from kbuild.progress import Progress
from kbuild.records.findings import Findings
from kbuild.runtime.models import model_folder
from kbuild.settings import Settings

if TYPE_CHECKING:
    from spacy.language import Language

PARSED_LANGUAGE = "en"
_PARSED_BATCH_CHARACTERS = 80_000  # about two seconds, which is all that a crash can lose
_QUICK_BATCH_CHARACTERS = 1_000_000
_Job = tuple[str, str]  # id and text


def extract(
    texts: pl.DataFrame, parsed: Cache, quick: Cache, settings: Settings, progress: Progress
) -> tuple[pl.DataFrame, int]:
    """`id`, `usable` and the fields of `Findings` for each `id` and `text`; and how many texts took work.

    A quick load parses nothing, but keeps what an earlier load parsed.
    """
    worked: set[str] = set()

    def fill(
        cache: Cache, wanted: pl.DataFrame, title: str, limit: int, make: Callable[[], Callable[..., list[bytes]]]
    ) -> None:
        unknown = wanted.join(cache.frame(), left_on="id", right_on=KEY, how="anti", maintain_order="left")
        jobs = unknown.select("id", "text").rows()
        if not jobs:
            return
        function = make()
        with progress.task(title, total=sum(len(text) for _, text in jobs)) as advance:
            for batch, findings in map_batches(function, batched(jobs, lambda job: len(job[1]), limit), _crashed):
                cache.add([key for key, _ in batch], [msgspec.Raw(encoded) for encoded in findings])
                advance(sum(len(text) for _, text in batch))
        worked.update(key for key, _ in jobs)

    def cached(cache: Cache, wanted: pl.DataFrame) -> pl.DataFrame:
        return cache.frame().rename({KEY: "id"}).join(wanted.select("id"), on="id", how="semi")

    if not settings.quick:
        title = "Extracting facts"
        fill(
            parsed,
            texts,
            title,
            _PARSED_BATCH_CHARACTERS,
            lambda: partial(_parse_batch, model_folder(settings.model, progress)),
        )
    found = cached(parsed, texts).with_columns(usable=pl.col("language") == PARSED_LANGUAGE)
    if settings.quick or settings.other_languages:
        found = found.filter("usable")
        rest = texts.join(found.select("id"), on="id", how="anti")
        fill(quick, rest, "Extracting terms", _QUICK_BATCH_CHARACTERS, lambda: _quick_batch)
        found = pl.concat([found, cached(quick, rest).with_columns(usable=True)])
    return found, len(worked)


@lru_cache(maxsize=1)
def parser_in(folder: Path) -> "Language":
    from kbuild.extract.text.parser import load_parser

    return load_parser(folder)


def _parse_batch(folder: Path, jobs: list[_Job]) -> list[bytes]:
    from kbuild.extract.text import extract_texts

    return _encoded(extract_texts(parser_in(folder), [text for _, text in jobs]))


def _quick_batch(jobs: list[_Job]) -> list[bytes]:
    from kbuild.extract.quick import extract_quickly

    return _encoded(extract_quickly([text for _, text in jobs]))


def _encoded(findings: list[Findings]) -> list[bytes]:
    """As the JSON that columns are made from, which is much quicker to send than an object for each mention."""
    return [msgspec.json.encode(one) for one in findings]


def _crashed(job: _Job) -> bytes:
    raise KbuildError(
        f"A worker died twice on the text that starts {job[1][:40]!r}, probably for lack of memory. "
        "Free some and load again; the work so far is kept."
    )
