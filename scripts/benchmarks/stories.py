"""The Reuters knowledge base that several benchmarks share. It is built once a run, and that build is timed."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from benchmarks.harness import Measurement, measure_kbuild

from kbuild import KnowledgeBase


def stories_file(data: Path, scratch: Path) -> Path:
    """A copy that may be edited."""
    path = scratch / "reuters.jsonl"
    if not path.exists():
        path.write_bytes(gzip.decompress((data / "reuters" / "docs.jsonl.gz").read_bytes()))
    return path


@contextmanager
def stopped_afterwards(folder: Path) -> Iterator[KnowledgeBase]:
    with KnowledgeBase(folder) as kb:
        try:
            yield kb
        finally:
            kb.db.stop()


@cache
def full_build(data: Path, scratch: Path) -> tuple[Path, Measurement]:
    # A small load first, so that downloads and compilation, which happen once for each user, stay out of the timings.
    with stopped_afterwards(scratch / "warm-up") as kb:
        kb.load(Path(__file__).parents[2] / "examples")
    with stopped_afterwards(scratch / "reuters") as kb:
        return kb.location, measure_kbuild(kb.location, "load", stories_file(data, scratch))
