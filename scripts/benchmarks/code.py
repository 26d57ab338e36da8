"""Extracting and resolving a tree of source code against tree-sitter's parse alone, and loading it whole.

The tree is `code/source` in the data folder, else the one that $KBUILD_BENCHMARK_CODE names. Extraction and the parse
are timed by CPU seconds from the files on disk, and the best of three runs counts.
"""

import json
import os
import sys
import time
import timeit
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Comparison, measure, measure_kbuild

from kbuild import KnowledgeBase
from kbuild.extract.code.languages import by_suffix
from kbuild.extract.code.outline import grammar_tools
from kbuild.pipeline.code_files import walk_source

_RUNS = 3
_PEER = "tree-sitter's parse"


def run(data: Path, scratch: Path) -> Iterator[Comparison]:
    tree = Path(os.environ.get("KBUILD_BENCHMARK_CODE") or data / "code" / "source")
    if not tree.is_dir():
        print(f"code: {tree} is missing. docs/code.md says how to get java.desktop.", file=sys.stderr)
        return
    environment = {"PYTHONPATH": str(Path(__file__).parents[1])}
    theirs, ours = (measure([sys.executable, "-m", __name__, job, tree], environment) for job in ("parse", "extract"))
    yield Comparison("extract code, with the parse", ours, _PEER, theirs, target=0.5)
    with KnowledgeBase(scratch / "kb") as base:
        try:
            yield Comparison("load code", measure_kbuild(base.location, "load", tree), _PEER, theirs, target=0)
        finally:
            base.db.stop()


def _parse(tree: Path) -> None:
    for path in walk_source(tree, [])[0]:
        if language := by_suffix().get(path.suffix):
            grammar_tools(language, path.suffix)[0].parse(path.read_bytes())


def _extract(tree: Path) -> None:
    KnowledgeBase().extract.code(tree)


if __name__ == "__main__":
    job = _parse if sys.argv[1] == "parse" else _extract
    seconds = timeit.repeat(lambda: job(Path(sys.argv[2])), timer=time.process_time, number=1, repeat=_RUNS)
    print(json.dumps({"seconds": min(seconds)}))
