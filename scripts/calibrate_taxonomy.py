"""Fit the weights that turn the signals of `learn taxonomy` into a probability.

taxonomy_labels/ holds candidate pairs, drawn at random for each kind of evidence and model-labelled: news.tsv from the
BBC news collection (Greene and Cunningham), articles.tsv from the CRAFT corpus (University of Colorado).
"""

import argparse
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kbuild.learn.taxonomy.judge import fitted, probability
from kbuild.learn.taxonomy.model import WEIGHTS_FILE
from kbuild.learn.taxonomy.signals import GENERALITY, Evidence, Signals
from kbuild.pipeline.building import build_graph
from kbuild.pipeline.inventory import take_inventory
from kbuild.pipeline.load import CACHE_FOLDER
from kbuild.pipeline.taxonomy_corpus import Concepts, evidence_in
from kbuild.progress import SILENT
from kbuild.read.pairs import read_pairs
from kbuild.records.taxonomy import Example
from kbuild.settings import read_settings

LABELS = Path(__file__).with_name("taxonomy_labels")
PULL = 0.5
FOLDS = 10
BANDS = 5


class Row(NamedTuple):
    signals: Signals
    reverse: Signals  # of the pair turned round
    label: bool
    of_terms: bool


def labelled_rows(concepts: Concepts, evidence: Evidence, examples: list[Example]) -> list[Row]:
    rows = []
    for example in examples:
        first, second = concepts.id_of(example.hyponym), concepts.id_of(example.hypernym)
        if first and second:
            pair = concepts.term(first), concepts.term(second)
            signals, reverse = evidence.signals(*pair), evidence.signals(*pair[::-1])
            rows.append(Row(signals, reverse, bool(example.label), "name" not in signals))
    return rows


def weights_for(rows: list[Row]) -> Signals:
    """First which way round a right pair goes, from generality alone; then all signals, with that verdict as one.

    In a single fit the head words would explain every direction, and leave generality nothing to learn from.
    """
    right = [row for row in rows if row.label]
    both_ways = [signals for row in right if "head word" not in row.signals for signals in row[:2]]
    general = [{name: signals.get(name, 0.0) for name in GENERALITY} for signals in both_ways]
    direction = fitted(general, [True, False] * (len(both_ways) // 2), {}, 10 * PULL)

    def joined(signals: Signals) -> Signals:
        verdict = sum(weight * signals.get(name, 0.0) for name, weight in direction.items())
        return {name: value for name, value in signals.items() if name not in direction} | {"direction": verdict}

    turned = [joined(row.reverse) for row in right if row.of_terms]
    labels = [row.label for row in rows] + [False] * len(turned)
    weights = fitted([joined(row.signals) for row in rows] + turned, labels, {}, PULL)
    scale = weights.pop("direction")
    return weights | {name: round(scale * weight, 3) for name, weight in direction.items()}


def calibrated(rows: list[Row]) -> Signals:
    without = [weights_for([row for at, row in enumerate(rows) if at % FOLDS != fold]) for fold in range(FOLDS)]
    scores = np.array([probability(row.signals, without[at % FOLDS]) for at, row in enumerate(rows)])
    labels = np.array([row.label for row in rows])
    print("Cross-validated: pairs, mean probability, share right")
    for band in range(BANDS):
        within = (scores * BANDS).astype(int) == band
        print(f"{within.sum():6} {scores[within].mean():.2f} {labels[within].mean():.2f}")
    print(f"Brier score {np.mean((scores - labels) ** 2):.4f}")
    return weights_for(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("news", "articles"):
        parser.add_argument(name, type=Path, help="a knowledge base that has loaded those texts")
    rows = []
    for name, folder in vars(parser.parse_args()).items():
        settings, cache = read_settings(folder), folder / CACHE_FOLDER
        graph = build_graph(take_inventory(settings.sources, folder, cache, SILENT), settings, cache, SILENT).graph
        concepts = Concepts(graph)
        rows += labelled_rows(concepts, evidence_in(graph, concepts), read_pairs(LABELS / f"{name}.tsv").examples)
    WEIGHTS_FILE.write_text(json.dumps(calibrated(rows), indent=1, sort_keys=True) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
