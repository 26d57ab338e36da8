"""A whole first `load` of ten times Reuters (see growth.py), and browsing it, against Reuters itself.

With KBUILD_BENCHMARK_DOCUMENTS it is ten times a sample. scale_graph.py has the full size in less time.
"""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from benchmarks.growth import TIMES, grown, rewrites
from benchmarks.harness import Comparison, Measurement
from benchmarks.stories import documents, first_load, full_build, stopped_afterwards, write_rows

from kbuild import KnowledgeBase

_ROUNDS = 15
_QUESTIONS: dict[str, Callable[[KnowledgeBase, str], object]] = {
    "show": lambda kb, name: kb.show(name),
    "facts": lambda kb, name: kb.facts(name),
    "facts --statements": lambda kb, name: kb.facts(name, statements=True),
    "related": lambda kb, name: kb.related(name),
    "related --inferred": lambda kb, name: kb.related(name, inferred=True),
    "path": lambda kb, name: kb.path(name, "oil"),
    "drill down": lambda kb, name: kb.drill("down", name),
    "drill across": lambda kb, name: kb.drill("across", name),
    "matrix": lambda kb, name: kb.matrix(name, depth=2),
    "query timeline": lambda kb, name: kb.query("timeline", {"concept": name}),
}
_NAMES = ("Japan", "cocoa")  # among the commonest concepts, and an ordinary one


def run(data: Path, scratch: Path) -> Iterator[Comparison]:
    rows = documents(data, "reuters")
    small, once = full_build(data, scratch)
    large, tenfold = first_load(write_rows(scratch / "tenfold.jsonl", grown(rows, rewrites(rows))))
    yield Comparison(f"load {TIMES} x {len(rows):,} stories", tenfold, "1 x", once, 1 / 11)
    yield from compare_browsing(small, large)


def compare_browsing(small: Path, large: Path) -> Iterator[Comparison]:
    before, after = _browse(small), _browse(large)
    yield from (Comparison(f"{job}, {TIMES} x", after[job], "1 x", before[job], 1 / 2) for job in before)


def _browse(folder: Path) -> dict[str, Measurement]:
    """From Python, the median of the later half of the rounds."""
    seconds: dict[str, list[float]] = {}
    with stopped_afterwards(folder) as kb:
        print(folder.name, kb.status().counts)
        for _ in range(_ROUNDS):
            for job, question in _QUESTIONS.items():
                for name in _NAMES:
                    started = time.perf_counter()
                    question(kb, name)
                    seconds.setdefault(f"{job} {name}", []).append(time.perf_counter() - started)
    return {job: Measurement(median(times[_ROUNDS // 2 :]), 0) for job, times in seconds.items()}
