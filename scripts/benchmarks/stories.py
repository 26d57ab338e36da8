"""The documents and knowledge bases that several benchmarks share. Each is built once a run, and that build is timed.

KBUILD_BENCHMARK_DOCUMENTS=N takes the first N documents of a set. KBUILD_BENCHMARK_SETS=bbc,reuters chooses the sets
of a benchmark that has several.
"""

import gzip
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path

from benchmarks.harness import Measurement, measure_kbuild

from kbuild import KnowledgeBase

Row = dict[str, str]


def chosen_sets(*usual: str) -> list[str]:
    return os.environ.get("KBUILD_BENCHMARK_SETS", "").replace(",", " ").split() or list(usual)


def documents(data: Path, name: str) -> list[Row]:
    with gzip.open(data / name / "docs.jsonl.gz") as lines:
        return list(map(json.loads, islice(lines, int(os.environ.get("KBUILD_BENCHMARK_DOCUMENTS") or 0) or None)))


def write_rows(path: Path, rows: Iterable[Row]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
    return path


def stories_file(data: Path, scratch: Path, name: str = "reuters") -> Path:
    """A copy that may be edited."""
    path = scratch / f"{name}.jsonl"
    return path if path.exists() else write_rows(path, documents(data, name))


@contextmanager
def stopped_afterwards(folder: Path) -> Iterator[KnowledgeBase]:
    with KnowledgeBase(folder) as kb:
        try:
            yield kb
        finally:
            kb.db.stop()


def full_build(data: Path, scratch: Path, name: str = "reuters") -> tuple[Path, Measurement]:
    return first_load(stories_file(data, scratch, name))


@cache
def first_load(source: Path) -> tuple[Path, Measurement]:
    """The knowledge base's folder, which is beside `source`, and what its load took."""
    _warm_up(source.parent)
    with stopped_afterwards(source.with_suffix("")) as kb:
        return kb.location, measure_kbuild(kb.location, "load", source)


@cache
def _warm_up(scratch: Path) -> None:
    """Keeps downloads and compilation, which happen once for each user, out of the timings."""
    with stopped_afterwards(scratch / "warm-up") as kb:
        kb.load(Path(__file__).parents[2] / "examples")
