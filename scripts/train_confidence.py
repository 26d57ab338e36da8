"""Fit the linear models that choose and rank triples, and write their weights.

    python scripts/train_confidence.py DATA [--half 0|1] [--model NAME] [--out FILE]

DATA holds `carb/gold.tsv` and `benchie/gold.tsv.gz`. Each has a header, then sentence, subject, predicate and object,
followed by further arguments (carb) or the number of the fact (benchie).
"""

import argparse
import gzip
import json
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack
from scipy.special import expit

from kbuild.extract.text import triples
from kbuild.extract.text.parser import load_parser, parse_tokenised
from kbuild.extract.text.triples.analysis import Analysis
from kbuild.extract.text.triples.confidence import Weights, probability
from kbuild.extract.text.triples.selection import Candidate, candidates, select
from kbuild.runtime.models import DEFAULT_MODEL, model_folder

Floats = NDArray[np.float64]
Gold = dict[str, list[list[str]]]
Offered = dict[str, list[Candidate]]
Labelled = list[tuple[Candidate, float]]

SUPPORTED_PENALTY = 2.0
EXACT_PENALTY = 5.0
CENTRAL_PENALTY = 0.5
LOOSE_IMPORTANCE = 0.3
# Near the best F1, a unit of precision credit and one of recall credit are worth about the same, and a triple must
# earn the precision that is already reached.
TRIPLE_COST = 0.55
RECALL_WORTH = 1.0
# What a central triple gains by being exact too. More would trade coverage (carb) for short triples (benchie).
EXACT_WORTH = 1.3
ROUNDS = 150


def half_of(sentence: str) -> int:
    return zlib.crc32(re.sub(r"\W", "", sentence).encode()) % 2


def read_gold(text: str) -> Gold:
    gold: Gold = defaultdict(list)
    for line in text.splitlines()[1:]:
        sentence, *cells = line.split("\t")
        gold[sentence].append(cells + [""] * (3 - len(cells)))
    return gold


def slots(texts: Sequence[str]) -> tuple[str, str, str]:
    return texts[0], texts[1], " ".join(texts[2:]).strip()


def design(examples: list[Candidate]) -> tuple[csr_array, list[str]]:
    """A row of indicators for each example, over the features that occur five times or more."""
    counts = Counter(feature for example in examples for feature in example.features)
    names = sorted(name for name, count in counts.items() if count >= 5)
    column = {name: number for number, name in enumerate(names)}
    cells = [(row, column[name]) for row, example in enumerate(examples) for name in example.features if name in column]
    return csr_array((np.ones(len(cells)), tuple(zip(*cells, strict=True))), (len(examples), len(names))), names


def named(names: list[str], values: Floats) -> Weights:
    return {name: round(float(value), 2) for name, value in zip(names, values, strict=True) if abs(value) >= 0.005}


def wording_pattern(cells: list[str]) -> re.Pattern[str]:
    """Matches a triple whose words each end in a space and whose slots end in a tab. Bracketed words are optional."""

    def word(piece: str) -> str:
        plain = re.escape(re.sub(r"[\[\]]", "", piece).strip() + " ")
        return f"(?:{plain})?" if "[" in piece else plain

    return re.compile("".join("".join(map(word, re.findall(r"(?:\[.*?\]|\S)+", cell))) + "\t" for cell in cells[:3]))


def logistic(matrix: csr_array, truth: Floats, importance: Floats, penalty: float) -> Floats:
    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = matrix @ weights
        value = importance @ (np.logaddexp(0, scores) - truth * scores) + penalty * weights @ weights / 2
        return value, matrix.T @ (importance * (expit(scores) - truth)) + penalty * weights

    weights: Floats = minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B").x
    return weights


def exact_labels(offered: Offered, benchie: Gold) -> Labelled:
    """Whether each wording is, word for word, an accepted one."""
    examples = []
    for sentence, rows in benchie.items():
        patterns = [wording_pattern(row) for row in rows]
        for candidate in offered[sentence]:
            text = "".join(f"{slot} \t" for slot in slots(candidate.texts))
            examples.append((candidate, float(any(pattern.fullmatch(text) for pattern in patterns))))
    return examples


def overlap_labels(offered: Offered, carb: Gold) -> Labelled:
    """The share of each wording's words that its closest gold tuple has."""
    return [(c, max(overlap(c, row)[0] for row in rows)) for sentence, rows in carb.items() for c in offered[sentence]]


def fit_exact(strict: Labelled, loose: Labelled) -> Weights:
    """Strict labels are few, so the loose ones help: they share the weights, with corrections of their own."""
    matrix, names = design([candidate for candidate, _ in strict + loose])
    is_loose = np.arange(len(strict) + len(loose)) >= len(strict)
    truth = np.array([label > 0.9 for _, label in strict + loose], dtype=float)
    both = hstack([matrix, matrix * is_loose[:, None]], format="csr")
    return named(names, logistic(both, truth, np.where(is_loose, LOOSE_IMPORTANCE, 1), EXACT_PENALTY)[: len(names)])


def fit_scale(merits: dict[int, float], *sets: Labelled) -> Weights:
    """The credit that a reported triple of a given merit earns, with each set counting alike."""
    kept = [[(1, merits[id(c)], label) for c, label in labelled if id(c) in merits] for labelled in sets]
    table = np.concatenate(kept)
    importance = np.concatenate([np.full(len(rows), 1 / len(rows)) for rows in kept])
    return named(["bias", "merit"], logistic(csr_array(table[:, :2]), table[:, 2], importance, 0))


def fit_supported(offered: Offered, gold: Gold) -> Weights:
    """Whether one gold tuple has a wording's subject and nearly all of its other words."""

    def supports(row: list[str], texts: Sequence[str]) -> bool:
        said, words = set(" ".join(row[1:]).split()), " ".join(texts[1:]).split()
        subjects = set(row[0].split()), set(texts[0].split())
        same_subject = 2 * len(subjects[0] & subjects[1]) >= max(map(len, subjects))
        return same_subject and sum(word in said for word in words) >= 0.75 * len(words)

    matrix, names = design([candidate for sentence in gold for candidate in offered[sentence]])
    truth = [any(supports(row, c.texts) for row in rows) for sentence, rows in gold.items() for c in offered[sentence]]
    return named(names, logistic(matrix, np.array(truth, dtype=float), np.ones(len(truth)), SUPPORTED_PENALTY))


def overlap(candidate: Candidate, row: list[str]) -> tuple[float, float]:
    """The shares of the candidate's words and of the gold tuple's words that the other has in the same slot."""
    ours, theirs = ([Counter(slot.split()) for slot in slots(texts)] for texts in (candidate.texts, row))
    shared = [(mine & other).total() for mine, other in zip(ours, theirs, strict=True)]
    if not shared[1]:
        return 0.0, 0.0
    return sum(shared) / sum(map(Counter.total, ours)), sum(shared) / sum(map(Counter.total, theirs))


def worth(overlaps: Floats, chosen: NDArray[np.bool_]) -> Floats:
    """The worth of each choice (a row of `chosen`) of one sentence's candidates, given overlaps (candidate, gold, 2).

    A gold tuple lends precision to one candidate only, so saying the same twice is a loss.
    """
    precision = chosen[:, :, None] * overlaps[:, :, 0]
    total: Floats = RECALL_WORTH * (chosen[:, :, None] * overlaps[:, :, 1]).max(1).sum(1) - TRIPLE_COST * chosen.sum(1)
    choices = np.arange(len(chosen))
    for _ in range(min(overlaps.shape[1], chosen.sum(1).max())):
        candidate, row = np.divmod(precision.reshape(len(chosen), -1).argmax(1), overlaps.shape[1])
        total += precision[choices, candidate, row]
        precision[choices, candidate, :] = precision[choices, :, row] = 0
    return total


def fit_central(offered: Offered, gold: Gold, exact: Weights) -> Weights:
    """Gradient ascent on the expected worth of a sentence's triples, each drawn with its probability."""
    sentences = [sentence for sentence in gold if offered[sentence]]
    overlaps = [
        np.array([[overlap(c, row) for row in gold[sentence]] for c in offered[sentence]]) for sentence in sentences
    ]
    matrix, names = design([candidate for sentence in sentences for candidate in offered[sentence]])
    exactness = np.array([probability(exact, c.features) for sentence in sentences for c in offered[sentence]])
    bonus = EXACT_WORTH * (exactness - 0.55)
    bounds = np.cumsum([len(table) for table in overlaps])[:-1]
    random = np.random.default_rng(0)
    weights, scale = np.zeros(len(names)), np.full(len(names), 1e-8)
    weights[names.index("bias")] = -1.5
    for _ in range(ROUNDS):
        chances = expit(matrix @ weights)
        gains = []
        for table, drawn in zip(overlaps, np.split(random.random(len(chances)) < chances, bounds), strict=True):
            flipped = drawn ^ np.eye(len(drawn) + 1, len(drawn), dtype=bool)  # the last row is the draw itself
            values = worth(table, flipped)
            gains.append(np.where(drawn, -1, 1) * (values[:-1] - values[-1]))
        gradient = matrix.T @ ((np.concatenate(gains) + bonus) * chances * (1 - chances)) - CENTRAL_PENALTY * weights
        scale += gradient**2
        weights += 0.3 * gradient / np.sqrt(scale)
    return named(names, weights)


def fit(offered: Offered, carb: Gold, benchie: Gold) -> dict[str, Weights]:
    strict, loose = exact_labels(offered, benchie), overlap_labels(offered, carb)
    exact = fit_exact(strict, loose)
    weights = {"central": fit_central(offered, carb, exact), "exact": exact, "supported": fit_supported(offered, carb)}
    merits = {id(candidate): merit for each in offered.values() for candidate, merit in select(each, weights)}
    return {**weights, "scale": fit_scale(merits, strict, loose)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", type=int, choices=(0, 1), help="train on this half, to measure on the other")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--out", type=Path, default=Path(triples.__file__).with_name("weights.json"))
    options = parser.parse_args()
    texts = (
        (options.data / "carb/gold.tsv").read_text("utf-8"),
        gzip.decompress((options.data / "benchie/gold.tsv.gz").read_bytes()).decode(),
    )
    carb, benchie = (
        {sentence: rows for sentence, rows in read_gold(text).items() if options.half in (None, half_of(sentence))}
        for text in texts
    )
    sentences = sorted({*carb, *benchie})
    docs = parse_tokenised(load_parser(model_folder(options.model)), sentences)
    offered = {
        sentence: candidates(Analysis(doc), range(len(doc))) for sentence, doc in zip(sentences, docs, strict=True)
    }
    options.out.write_text(json.dumps(fit(offered, carb, benchie), indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
