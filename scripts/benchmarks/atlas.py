"""The atlas's layout against the defaults of openTSNE and UMAP, on the same vectors.

Each runs on one thread, after a small run that compiles its code, and counts its CPU seconds. Beside the times goes the
share of a document's 10 nearest on the map that have its label.
"""

import csv
import gzip
import json
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from benchmarks.harness import Comparison, Measurement, measure, peer_python
from sklearn.neighbors import NearestNeighbors

from kbuild.learn.items import ItemMatrix
from kbuild.pipeline.items import matrix_of
from kbuild.records.graph import Graph

_OURS = "from kbuild.learn.layout import lay_out"
_PEERS = {
    "openTSNE": "import openTSNE; lay_out = lambda rows: openTSNE.TSNE(random_state=0).fit(rows)",
    "UMAP": "import umap; lay_out = lambda rows: umap.UMAP(random_state=0, n_jobs=1).fit_transform(rows)",
}
_TIMED = """
import json, sys, time, numpy
vectors = numpy.load(sys.argv[1])
# UMAP finds neighbours in another way, which it must compile too, from 4,096 rows on.
lay_out(vectors[:4100] if "umap" in sys.modules and len(vectors) > 4100 else vectors[:200])
started = time.process_time()
numpy.save(sys.argv[2], lay_out(vectors))
print(json.dumps(dict(seconds=time.process_time() - started)))
"""
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")


def run(data: Path, scratch: Path) -> Iterator[Comparison]:
    peer = peer_python("maps", "openTSNE", "umap-learn")
    sample = _labels(data / "newsgroups" / "sample-labels.tsv")
    for name in ("bbc", "newsgroups"):
        labels = {key: label for key, label in _labels(data / name / "labels.tsv").items() if key not in sample}
        matrix = _matrix(data / name / "docs.jsonl.gz", labels)
        np.save(scratch / "vectors.npy", matrix.dense.astype(np.float32))
        truth = [labels[key] for key in matrix.ids]
        ours, share = _laid_out(sys.executable, _OURS, scratch, truth)
        for rival, setup in _PEERS.items():
            theirs, their_share = _laid_out(peer, setup, scratch, truth)
            job = f"map of {len(matrix):,} of {name}: {share:.1%} alike"
            yield Comparison(job, ours, f"{rival}: {their_share:.1%}", theirs, target=2)


def _labels(path: Path) -> dict[str, str]:
    with path.open(encoding="utf-8") as file:
        return {row["id"]: row["group"] for row in csv.DictReader(file, delimiter="\t")}


def _matrix(path: Path, labels: dict[str, str]) -> ItemMatrix:
    """Copies of a text are one document, as in a graph."""
    with gzip.open(path) as file:
        rows = [(row["id"], row.get("title", ""), row["text"]) for row in map(json.loads, file) if row["id"] in labels]
    documents = pl.DataFrame(rows, ["id", "name", "text"], orient="row").unique("text", keep="first")
    sources = pl.DataFrame(schema=dict.fromkeys(("id", "name", "path"), pl.String))
    return matrix_of(Graph({"Document": documents, "Source": sources}, {}))


def _laid_out(python: str | Path, setup: str, scratch: Path, truth: list[str]) -> tuple[Measurement, float]:
    taken = measure([python, "-c", setup + _TIMED, scratch / "vectors.npy", scratch / "places.npy"], _ONE_THREAD)
    nearest = NearestNeighbors(n_neighbors=10).fit(np.load(scratch / "places.npy")).kneighbors(return_distance=False)
    labels = np.array(truth)
    return taken, float((labels[nearest] == labels[:, None]).mean())
