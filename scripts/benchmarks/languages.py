"""Fitting the shared space, from raw text on one thread, against CCA of each pair of languages on the whole vocabulary.

The second job has no peer: 100,000 documents of ten sentences each, against a tenth of them.
"""

import gzip
import json
import random
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Comparison, Measurement, measure

_DOCUMENTS = 100_000
_PEER = """
import gzip, itertools, json, sys, time
import numpy as np
from scipy.linalg import cholesky, solve_triangular
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.utils.extmath import randomized_svd

rows = [json.loads(line) for line in gzip.open(sys.argv[1])]
started = time.perf_counter()
tfidf = lambda texts: TfidfVectorizer(min_df=2, sublinear_tf=True, dtype=np.float32).fit_transform(texts)
views = [tfidf([row[language] for row in rows]) for language in rows[0] if language != "id"]
scatter = lambda x, y: (x.T @ y).toarray() - np.outer(x.sum(axis=0), y.mean(axis=0))
roots = [cholesky(scatter(x, x) + np.eye(x.shape[1], dtype=np.float32), lower=True) for x in views]
for (x, root_x), (y, root_y) in itertools.combinations(zip(views, roots), 2):
    between = solve_triangular(root_y, solve_triangular(root_x, scatter(x, y), lower=True).T, lower=True)
    left, _, right = randomized_svd(between, 1000, random_state=0)
    solve_triangular(root_y.T, left), solve_triangular(root_x.T, right.T)
print(json.dumps(dict(seconds=time.perf_counter() - started)))
"""
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"), "1")


def run(data: Path, scratch: Path) -> Iterator[Comparison]:
    table = data / "parallel" / "train.jsonl.gz"
    yield Comparison(
        "shared space", _ours(table), "CCA of pairs", measure([sys.executable, "-c", _PEER, table], _ONE_THREAD), 2
    )
    large, small = (_ours(_documents(table, scratch, count)) for count in (_DOCUMENTS, _DOCUMENTS // 10))
    yield Comparison(f"shared space, {_DOCUMENTS:,} documents", large, "a tenth of them", small, 0.1)


def _ours(table: Path) -> Measurement:
    return measure(
        [sys.executable, "-m", __name__, table], _ONE_THREAD | {"PYTHONPATH": str(Path(__file__).parents[1])}
    )


def _documents(table: Path, scratch: Path, count: int) -> Path:
    rows, chance = [json.loads(line) for line in gzip.decompress(table.read_bytes()).splitlines()], random.Random(0)
    path = scratch / f"aligned-{count}.jsonl"
    with path.open("w", encoding="utf-8") as file:
        for _ in range(count):
            chosen = chance.sample(rows, 10)
            print(json.dumps({key: " ".join(row[key] for row in chosen) for key in rows[0] if key != "id"}), file=file)
    return path


def _time_ours(table: Path) -> None:
    from kbuild.learn.items import one_thread
    from kbuild.learn.languages.lexicon import lexicon_of
    from kbuild.pipeline.languages import aligned_texts, fit
    from kbuild.progress import SILENT

    aligned = aligned_texts([table], SILENT)
    with one_thread():
        started = time.perf_counter()
        lexicon_of(fit(aligned, SILENT), next(iter(aligned)))
    print(json.dumps({"seconds": time.perf_counter() - started}))


if __name__ == "__main__":
    _time_ours(Path(sys.argv[1]))
