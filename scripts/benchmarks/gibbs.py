"""A Gibbs sweep over the people and kin terms of kinships, against hirm.

Both sample one relation of three places, in which every unlisted cell is false, on one thread, in CPU time. A sweep
costs more the more clusters there are. hirm makes its first sweep from its own start, which has a few, and kbuild is
timed once its chain has settled on several times as many.
"""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from benchmarks.harness import Comparison, measure, peer_python
from scipy.sparse import csr_array

from kbuild.learn.types.chain import Chain
from kbuild.learn.types.posterior import sample_posterior
from kbuild.learn.types.triples import Triples

_SWEEPS = 50
_PEER = """
import itertools, json, random, sys, time
from hirm import IRM

facts = {tuple(line.rstrip("\\n").split("\\t")) for line in list(open(sys.argv[1]))[1:]}
people, terms = sorted({name for fact in facts for name in fact[::2]}), sorted({fact[1] for fact in facts})
model = IRM({"calls": ("person", "term", "person")}, prng=random.Random(0))
for cell in itertools.product(people, terms, people):
    model.incorporate("calls", cell, int(cell in facts))
started = time.process_time()
model.transition_cluster_assignments()
print(json.dumps(dict(seconds=time.process_time() - started)))
"""


def run(data: Path, scratch: Path) -> Iterator[Comparison]:
    peer, table = peer_python("hirm", "numpy", "scipy"), data / "relations" / "kinships" / "triples.tsv"
    # It pins releases of numpy and scipy that have no builds for this Python.
    subprocess.run([peer, "-m", "pip", "install", "--quiet", "--no-deps", "hirm==0.1.3"], check=True)
    theirs = measure([peer, "-c", _PEER, table])
    ours = measure([sys.executable, "-m", __name__, table], {"PYTHONPATH": str(Path(__file__).parents[1])})
    yield Comparison("a Gibbs sweep on kinships", ours, "hirm", theirs, target=400)


def _time_ours(table: Path) -> None:
    cells = np.unique(np.loadtxt(table, str, delimiter="\t", skiprows=1), return_inverse=True)[1].reshape(-1, 3)
    sorts = np.isin(np.arange(cells.max() + 1), cells[:, 1]).astype(np.int64)
    triples = Triples(cells, cells[:0], sorts, csr_array((len(sorts), 0)), closed=True)
    chain = Chain(triples, sample_posterior(triples, chains=1, sweeps=20).best, np.random.default_rng(0))
    started = time.process_time()
    for _ in range(_SWEEPS):
        chain.sweep()
    print(json.dumps({"seconds": (time.process_time() - started) / _SWEEPS}))


if __name__ == "__main__":
    _time_ours(Path(sys.argv[1]))
