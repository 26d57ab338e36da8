"""Browsing Reuters: the matrix against the obvious Cypher, and questions on the largest hub against allowances."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median, median_high

import psutil
from benchmarks.harness import Comparison, Measurement, measure_kbuild
from benchmarks.stories import full_build, stopped_afterwards
from scipy.sparse import coo_array

from kbuild import KnowledgeBase

_ALLOWED_WARM = Measurement(0.1, 0)
_ALLOWED_COMMAND = Measurement(1, 0)
_OBVIOUS = """
UNWIND $ids AS id
MATCH path = (row:Kbuild {{id: id}})-[:ASSOCIATED_WITH*0..{depth}]-(column)
RETURN row.id, column.id, max(1.0 / 2 ^ length(path))
"""


def run(data: Path, scratch: Path) -> Iterator[Comparison]:
    with stopped_afterwards(full_build(data, scratch)[0]) as kb:
        yield from compare(kb)


def compare(kb: KnowledgeBase) -> Iterator[Comparison]:
    [hub] = kb.query(cypher="MATCH (c:Concept) RETURN c.id AS id ORDER BY COUNT { (c)--() } DESC LIMIT 1")[0].values()
    leading = [row["id"] for row in kb.query("matrix-rows", limit=1000)]
    for job, ids, depth in (
        ("1,000 concepts", leading, 2),
        ("the hub", [hub], 4),
        ("cocoa", [kb.query("lookup", {"name": "cocoa"})[0]["id"]], 4),
    ):
        ours, theirs = partial(kb.matrix, *ids, depth=depth), partial(_obvious_matrix, kb, ids, depth)
        if (ours().weights.nnz, ours().weights.sum()) != ((other := theirs()).nnz, other.sum()):
            raise SystemExit(f"The matrices of {job} differ.")
        yield Comparison(f"matrix of {job}, depth {depth}", _warm(ours), "obvious Cypher", _warm(theirs, 3), 10)

    questions: dict[str, Callable[[], object]] = {
        "show": partial(kb.show, hub),
        "facts": partial(kb.facts, hub),
        "facts --statements": partial(kb.facts, hub, statements=True),
        "related": partial(kb.related, hub),
        "related --inferred": partial(kb.related, hub, inferred=True),
        "related --measure npmi": partial(kb.related, hub, measure="npmi"),
        "related --since 1987-04": partial(kb.related, hub, since="1987-04"),
        "path cocoa": partial(kb.path, "cocoa", hub),
        "drill up": partial(kb.drill, "up", hub),
        "drill down": partial(kb.drill, "down", hub),
        "drill across": partial(kb.drill, "across", hub),
    }
    commands = {job: [*job.split(), hub] for job in questions}
    for name, key in (("timeline", "concept"), ("spread", "concepts"), ("expand", "concepts"), ("rising", None)):
        questions[f"query {name}"] = partial(kb.query, name, {key: hub} if key else {})
        commands[f"query {name}"] = ["query", name, *([f"--param={key}={hub}"] if key else [])]
    for job, question in questions.items():
        yield Comparison(f"{job}, from Python", _warm(question), "allowance", _ALLOWED_WARM, 1)
        command = median_high(measure_kbuild(kb.location, *commands[job]) for _ in range(3))
        yield Comparison(f"{job}, whole command", command, "allowance", _ALLOWED_COMMAND, 1)


def _warm(work: Callable[[], object], runs: int = 9) -> Measurement:
    """The median of the later half of the runs."""
    seconds = []
    for _ in range(2 * runs):
        started = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - started)
    return Measurement(median(seconds[runs:]), psutil.Process().memory_info().rss / 2**20)


def _obvious_matrix(kb: KnowledgeBase, ids: list[str], depth: int) -> coo_array:
    cells = kb._folder.hosting().database().read(_OBVIOUS.format(depth=depth), ids=ids)
    numbers = {node: number for number, node in enumerate(ids)}
    rows, columns, weights = zip(*cells, strict=True)
    places = [numbers[row] for row in rows], [numbers.setdefault(column, len(numbers)) for column in columns]
    return coo_array((weights, places))
