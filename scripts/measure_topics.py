"""The quality of the topic learners, without a database: scripts/measure_topics.py DATA [PART…]

DATA holds the folders bbc, newsgroups and reuters. The parts are clustering, teaching and population.
"""

import argparse
import gzip
import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from benchmarks.topics import matrix_from
from sklearn.metrics import f1_score, normalized_mutual_info_score
from sklearn.svm import LinearSVC

from kbuild.learn.active import believe
from kbuild.learn.classifiers import Views, classify, widened
from kbuild.learn.items import ItemMatrix, Numbers
from kbuild.learn.topic_tree import THOROUGH, divide
from kbuild.records.ontology import CLASSIFIERS, TOPIC_METHODS

_SAMPLE = 2_500
_SEEDS = range(3)
_NOT_OWN = re.compile(r"\s*[>|:]|.*(writes:|wrote:|In article)")
Labelled = tuple[list[dict[str, Any]], dict[str, str]]


def read(folder: Path, labels: str | None = "labels.tsv") -> Labelled:
    with gzip.open(folder / "docs.jsonl.gz") as lines:
        documents = [json.loads(line) for line in lines]
    rows = (folder / labels).read_text(encoding="utf-8").splitlines()[1:] if labels else []
    return documents, dict(row.split("\t") for row in rows)


def labelled(documents: list[dict[str, Any]], labels: dict[str, str]) -> tuple[ItemMatrix, Numbers]:
    matrix = matrix_from(documents)
    return matrix, np.unique([labels[item] for item in matrix.ids], return_inverse=True)[1]


def shortened(document: dict[str, Any]) -> dict[str, Any]:
    """The title, and the first sentence that is not quoted."""
    own = " ".join(line.strip() for line in document["text"].splitlines() if not _NOT_OWN.match(line))
    return document | {"text": re.split(r"(?<=[.!?])\s", own.strip())[0][:300]}


def clustering(data: Path) -> None:
    (articles, sections), (posts, groups) = read(data / "bbc"), read(data / "newsgroups")
    sets = {
        "bbc": (articles, sections),
        "newsgroups sample": (posts[:_SAMPLE], groups),
        "its parents": (posts[:_SAMPLE], read(data / "newsgroups", "parents.tsv")[1]),
        "bbc, short": (list(map(shortened, articles)), sections),
        "newsgroups sample, short": (list(map(shortened, posts[:_SAMPLE])), groups),
    }
    for name, (documents, labels) in sets.items():
        matrix, truth = labelled(documents, labels)
        found = {method: divide(matrix.vectors, int(truth.max()) + 1, method, THOROUGH) for method in TOPIC_METHODS}
        show(f"NMI, {name}", {method: normalized_mutual_info_score(truth, own) for method, own in found.items()})


def teaching(data: Path) -> None:
    """Each class is described by its label alone, in a random half of the documents, and scored on the unasked."""
    (posts, groups), (stories, _) = read(data / "newsgroups"), read(data / "reuters", None)
    sizes = Counter(topic for story in stories for topic in story["topics"])
    rare = [topic for topic, size in sizes.most_common() if 0.01 <= size / len(stories) <= 0.05]
    classes = {
        "newsgroups": (posts, {item: [group] for item, group in groups.items()}, sorted(set(groups.values()))),
        "reuters": (stories, {story["id"]: story["topics"] for story in stories}, rare),
    }
    for name, (documents, labels, wanted) in classes.items():
        matrix, scores = matrix_from(documents), []
        for label in wanted:
            truth = np.array([label in labels[item] for item in matrix.ids])
            scores += [_lesson(matrix, truth, label.replace(".", " "), seed) for seed in _SEEDS]
        names = ("50 chosen", "50 random", "200 random", "200 random, balanced SVM")
        show(f"F1, {len(wanted)} classes of {name}", dict(zip(names, np.mean(scores, axis=0), strict=True)))


def _lesson(matrix: ItemMatrix, truth: Any, words: str, seed: int) -> list[float]:
    shuffled = np.random.default_rng(seed).permutation(len(matrix))[: len(matrix) // 2]
    vectors, truth, rows = matrix.vectors.take(shuffled), truth[shuffled], np.arange(len(shuffled))
    description = matrix.vectorise([words])

    def score(asked: list[int], members: Numbers | None = None) -> float:
        if members is None:
            members = believe(vectors, rows, description, {row: bool(truth[row]) for row in asked}).members
        return float(f1_score(np.delete(truth, asked), np.delete(np.isin(rows, members), asked), zero_division=0))

    chosen: list[int] = []
    while len(chosen) < 50:
        chosen.append(believe(vectors, rows, description, {row: bool(truth[row]) for row in chosen}).question or 0)
    # Random questions find few of the class, so a classifier that weighs them up is the fairer rival.
    features, balanced = widened(vectors), rows[:0]
    if truth[:200].any():
        svm = LinearSVC(C=0.1, class_weight="balanced", random_state=0).fit(features[:200], truth[:200])
        balanced = np.flatnonzero(svm.predict(features))
    return [score(chosen), score(list(range(50))), score(list(range(200))), score(list(range(200)), balanced)]


def population(data: Path) -> None:
    for name, size in (("bbc", None), ("newsgroups", _SAMPLE)):
        documents, labels = read(data / name)
        matrix, truth = labelled(documents[:size], labels)
        views, scores = Views(matrix.tfidf, widened(matrix.vectors)), []
        methods = [method for method in CLASSIFIERS if method != "cotraining"]  # it needs a graph
        for seed in _SEEDS:
            order = np.random.default_rng(seed).permutation(len(truth))
            known = np.concatenate([order[truth[order] == label][:5] for label in np.unique(truth)])
            rest = np.setdiff1d(order, known)
            scores.append([(classify(m, views, known, truth[known], rest) == truth[rest]).mean() for m in methods])
        show(f"accuracy with 5 examples a class, {name}", dict(zip(methods, np.mean(scores, axis=0), strict=True)))


def show(title: str, figures: dict[str, Any]) -> None:
    print(f"{title}: {'; '.join(f'{name} {figure:.3f}' for name, figure in figures.items())}", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (clustering, teaching, population)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART")
    arguments = parser.parse_args()
    for chosen_part in arguments.parts or parts:
        parts[chosen_part](arguments.data)
