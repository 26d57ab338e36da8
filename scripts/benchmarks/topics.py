"""Topics of the first 2,500 newsgroup posts against MiniLM with k-means, and the waits of editing on the newswire.

The first is CPU time on one thread from raw text to labels, without imports or loading the model.
"""

import gzip
import json
import sys
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import polars as pl
from benchmarks.harness import Comparison, Measurement, measure, peer_python

from kbuild import KnowledgeBase
from kbuild.learn.items import ItemMatrix
from kbuild.learn.topic_tree import THOROUGH, divide
from kbuild.pipeline.items import matrix_of
from kbuild.records.graph import Graph

_POSTS, _GROUPS = 2_500, 20
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"), "1")
_IMMEDIATE = Measurement(1, 0)
_PEER = f"""
import gzip, itertools, json, sys, time
import numpy, onnxruntime
from huggingface_hub import hf_hub_download
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize
from tokenizers import Tokenizer

posts = [json.loads(line) for line in itertools.islice(gzip.open(sys.argv[1]), {_POSTS})]
tokeniser = Tokenizer.from_file(hf_hub_download("Xenova/all-MiniLM-L6-v2", "tokenizer.json"))
tokeniser.enable_truncation(128)
tokeniser.no_padding()
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
model = onnxruntime.InferenceSession(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"), options)
started, vectors = time.process_time(), []
for post in posts:
    ids = numpy.array([tokeniser.encode(post["title"] + "\\n" + post["text"]).ids])
    [[words]] = model.run(None, dict(input_ids=ids, attention_mask=ids * 0 + 1, token_type_ids=ids * 0))
    vectors.append(words.mean(axis=0))
KMeans({_GROUPS}, n_init=10, random_state=0).fit(normalize(vectors))
print(json.dumps(dict(seconds=time.process_time() - started)))
"""


def run(data: Path, scratch: Path) -> Iterator[Comparison]:
    posts = data / "newsgroups" / "docs.jsonl.gz"
    peer = peer_python("minilm-onnx", "onnxruntime", "tokenizers<1", "huggingface_hub", "scikit-learn")
    theirs = measure([peer, "-c", _PEER, posts], _ONE_THREAD)
    environment = {**_ONE_THREAD, "PYTHONPATH": str(Path(__file__).parents[1])}
    ours = measure([sys.executable, "-m", __name__, posts], environment)
    yield Comparison(f"{_GROUPS} topics of {_POSTS:,} posts, CPU", ours, "MiniLM and k-means", theirs, target=20)
    with KnowledgeBase(scratch / "topics") as kb:
        try:
            kb.load(data / "reuters" / "docs.jsonl.gz", quick=True)
            kb.learn.topics()
            kb.topics.teach("crude oil")
            waits: dict[str, Callable[[], object]] = {
                "suggest subtopics of all stories": kb.topics.suggest,
                "answer, and get the next question": lambda: kb.topics.answer(True),
                "move a story": lambda: kb.topics.assign("2", kb.topics.items("1", limit=1)[0]["id"]),
            }
            for job, work in waits.items():
                yield Comparison(job, Measurement(sorted(map(_seconds, [work] * 3))[1], 0), "a second", _IMMEDIATE, 1)
        finally:
            kb.db.stop()


def matrix_from(documents: list[dict[str, str]]) -> ItemMatrix:
    nodes = pl.DataFrame(
        [(row["id"], row["title"], row["text"]) for row in documents], ["id", "name", "text"], orient="row"
    )
    sources = pl.DataFrame(schema=dict.fromkeys(("id", "name", "path"), pl.String))
    return matrix_of(Graph({"Document": nodes, "Source": sources}, {}))


def _seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    started = clock()
    work()
    return clock() - started


if __name__ == "__main__":
    with gzip.open(sys.argv[1]) as lines:
        sample = [json.loads(line) for line in islice(lines, _POSTS)]
    spent = _seconds(lambda: divide(matrix_from(sample).vectors, _GROUPS, sample=THOROUGH), time.process_time)
    print(json.dumps({"seconds": spent}))
