"""The 20 nearest terms by cosine, for every unigram and bigram of three or more stories, against sparse_dot_topn.

Both start from the same counts in memory, on the same threads, and the best of five runs counts. The peer is timed in
single precision, its fastest. Results are compared in double precision.
"""

import json
import os
import sys
import timeit
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from benchmarks.harness import Comparison, measure, peer_python
from scipy import sparse

from kbuild.link.associations.kernel import Neighbours, Sparse, best_neighbours
from kbuild.link.associations.limits import Limits
from kbuild.records.associations import AssociationSettings

_TOP = 20
_RUNS = 5
_TOLERANCE = 1e-9
_PEER = f"""
import gzip, json, sys, timeit
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize
from sparse_dot_topn import sp_matmul_topn

stories, scratch, threads = sys.argv[1:]
texts = [json.loads(line)["text"] for line in gzip.open(stories)]
counts = CountVectorizer(ngram_range=(1, 2), stop_words="english", min_df=3).fit_transform(texts).T.tocsr()
sparse.save_npz(scratch + "/counts.npz", counts, compressed=False)
terms = normalize(counts)
contexts = terms.T.tocsr()
# One more, as each term finds itself.
nearest = lambda: sp_matmul_topn(terms, contexts, {_TOP + 1}, sort=True, n_threads=int(threads))
sparse.save_npz(scratch + "/theirs.npz", nearest(), compressed=False)
terms, contexts = terms.astype("float32"), contexts.astype("float32")
print(json.dumps(dict(seconds=min(timeit.repeat(nearest, number=1, repeat={_RUNS})))))
"""


def run(data: Path, scratch: Path) -> Iterator[Comparison]:
    peer = peer_python("sparse-dot-topn", "sparse_dot_topn", "scikit-learn")
    for threads in sorted({1, os.cpu_count() or 1}):
        theirs = measure([peer, "-c", _PEER, data / "reuters" / "docs.jsonl.gz", scratch, str(threads)])
        environment = {"NUMBA_NUM_THREADS": str(threads), "PYTHONPATH": str(Path(__file__).parents[1])}
        ours = measure([sys.executable, "-m", __name__, scratch], environment)
        yield Comparison(f"top-{_TOP} cosine, threads: {threads}", ours, "sparse_dot_topn", theirs, target=3)


def _time_ours(scratch: Path) -> None:
    terms = sparse.load_npz(scratch / "counts.npz").astype(np.float64)
    matrices = [Sparse(matrix.indptr, matrix.indices, matrix.data) for matrix in (terms, terms.T.tocsr())]
    squares = np.asarray(terms.power(2).sum(axis=1)).ravel()
    limits = Limits(total=float(terms.shape[1]), least_count=0.0, least_score=0.0)

    def nearest() -> Neighbours:
        return best_neighbours(
            matrices[0], matrices[1], squares, limits, AssociationSettings(measure="cosine", top=_TOP)
        )

    _check(nearest(), sparse.load_npz(scratch / "theirs.npz"))
    print(json.dumps({"seconds": min(timeit.repeat(nearest, number=1, repeat=_RUNS))}))


def _check(ours: Neighbours, theirs: sparse.csr_matrix) -> None:
    """The same score at every place, and the same terms unless they tie for a list's last place."""
    size = theirs.shape[0]
    their_ends, their_scores = np.full((size, _TOP + 1), -1), np.zeros((size, _TOP + 1))
    is_filled = np.arange(_TOP + 1) < np.diff(theirs.indptr)[:, None]
    their_ends[is_filled], their_scores[is_filled] = theirs.indices, theirs.data
    is_listed = (ours.end[:, :, None] == their_ends[:, None, :]).any(axis=2)
    is_last = ours.score <= ours.score[:, -1:] + _TOLERANCE
    if not (np.allclose(ours.score, their_scores[:, 1:], rtol=0, atol=_TOLERANCE) and (is_listed | is_last).all()):
        sys.exit("The two results differ.")


if __name__ == "__main__":
    _time_ours(Path(sys.argv[1]))
