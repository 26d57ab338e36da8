"""Assigning items to given topics from examples."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack
from sklearn.metrics import precision_recall_fscore_support

from kbuild.errors import UsageError
from kbuild.learn.classifiers import Views, classify, folds, rules, widened
from kbuild.learn.items import ItemMatrix, Numbers, inverse_frequencies, unit_sparse, weighted
from kbuild.learn.words import as_matrix
from kbuild.progress import Progress
from kbuild.records.items import CLASSES, CORRESPONDENTS
from kbuild.records.rows import Row, Rows
from kbuild.store.database import Database
from kbuild.store.reading import read_graph

_OF_TEXTS = (("MENTIONS",), ("SENT", "SENT_TO", "REPLY_TO", "ATTACHED_TO", "REFERS_TO"))
_LINKS = {CORRESPONDENTS: (("WROTE_TO",),), CLASSES: (("DEPENDS_ON",),)}


class Assignment(NamedTuple):
    labels: dict[int, str]  # by row, with the examples
    quality: Row
    by_label: dict[str, Row]  # examples, precision, recall, f1
    rules: Rows


def examples_in_column(matrix: ItemMatrix, rows: Numbers, column: str) -> dict[int, str]:
    """Each row's value. Of several it takes the commonest, in the commonest spelling."""
    entries = [[entry.partition("=")[::2] for entry in listed] for listed in matrix.items["metadata"][rows].to_list()]
    values = [[value for name, value in listed if name.lower() == column.strip().lower()] for listed in entries]
    spellings = Counter(value for listed in values for value in listed)
    if not spellings:
        known = Counter(name for listed in entries for name, _ in listed).most_common(20)
        cure = f"The columns are: {', '.join(name for name, _ in known)}." if known else "Give a table of examples."
        raise UsageError(f"No item has a value in a column {column!r}. {cure}")
    usual = {value.lower(): value for value, _ in reversed(spellings.most_common())}
    return {
        row: usual[max(listed, key=spellings.__getitem__).lower()]
        for row, listed in zip(rows.tolist(), values, strict=True)
        if listed
    }


def link_view(database: Database, matrix: ItemMatrix, of: str) -> csr_array:
    """Items by the nodes that they are linked with, and themselves. What a text mentions is one half of its row."""
    halves = []
    for types in _LINKS.get(of, _OF_TEXTS):
        links = pl.concat(read_graph(database, {}, types).relationships.values())
        ends = pl.concat([links, links.select(start="end", end="start")])
        ends = ends.join(matrix.items.select(start="id").with_row_index("row"), on="start")
        cells = pl.concat([ends.select("row", stem="end"), ends.select("row", stem="start")]).unique()
        shared = cells["stem"].filter(cells["stem"].is_duplicated()).unique().sort()
        counts = as_matrix(cells.with_columns(count=1), len(matrix), shared)
        halves.append(weighted(counts, inverse_frequencies(counts)))
    return unit_sparse(hstack(halves, format="csr"))


def assign(
    matrix: ItemMatrix,
    rows: Numbers,
    examples: Mapping[int, str],
    method: str,
    links: csr_array | None,
    progress: Progress,
) -> Assignment:
    """Label `rows`, but for those without features. The examples have at least two labels."""
    names = [name for name, _ in Counter(sorted(examples.values())).most_common()]
    pool = np.union1d(rows[np.diff(matrix.tfidf.indptr)[rows] > 0], list(examples))
    words = matrix.tfidf[pool]
    if not words.nnz:
        raise UsageError("These items have no words in common to learn from. Use `kbuild topics assign`.")
    if links is not None and (count := matrix.features["stem"].count()):
        words = unit_sparse(words[:, :count])  # the other view has the links
    views = Views(words, widened(matrix.vectors.take(pool)), None if links is None else links[pool])
    known = np.flatnonzero(np.isin(pool, list(examples)))
    numbers = {name: number for number, name in enumerate(names)}
    labels = np.array([numbers[examples[row]] for row in pool[known].tolist()])
    guessed, unknown = np.full(len(known), -1), np.setdiff1d(np.arange(len(pool)), known)
    held_out = list(folds(labels))
    with progress.task("Classifying", total=len(held_out) + 1) as advance:
        for fold in held_out:
            guessed[fold] = classify(method, views, np.delete(known, fold), np.delete(labels, fold), known[fold])
            advance(1)
        found = classify(method, views, known, labels, unknown)
        advance(1)
    quality, by_label = _quality(labels, guessed, names)
    return Assignment(
        {row: names[label] for row, label in zip(pool[unknown].tolist(), found, strict=True)} | dict(examples),
        {"method": method, "examples": len(known), "folds": len(held_out), **quality},
        by_label,
        _rules(matrix, pool[known], labels, names, method),
    )


def _quality(labels: Numbers, guessed: Numbers, names: list[str]) -> tuple[Row, dict[str, Row]]:
    """A topic with one example cannot be tested, and has no figures."""
    sizes, tested = np.bincount(labels), guessed >= 0
    by_label: dict[str, Row] = {
        name: {"examples": int(size), "precision": None, "recall": None, "f1": None}
        for name, size in zip(names, sizes, strict=True)
    }
    if not tested.any():
        return {"accuracy": None, "macro_f1": None}, by_label
    testable = np.flatnonzero(sizes > 1)
    *figures, _ = precision_recall_fscore_support(labels[tested], guessed[tested], labels=testable, zero_division=0)
    for label, row in zip(testable, np.round(figures, 3).T.tolist(), strict=True):
        by_label[names[label]] |= dict(zip(("precision", "recall", "f1"), row, strict=True))
    accuracy, macro_f1 = np.round([(labels == guessed)[tested].mean(), figures[2].mean()], 3).tolist()
    return {"accuracy": accuracy, "macro_f1": macro_f1}, by_label


def _rules(matrix: ItemMatrix, examples: Numbers, labels: Numbers, names: list[str], method: str) -> Rows:
    rows = Rows(("if", "then", "examples", "precision"))
    for rule in rules(matrix.tfidf, examples, labels) if method == "tree" else ():
        words = [matrix.features["name"][feature] for feature in rule.features]
        values = (words, names[rule.label], rule.examples, round(rule.precision, 2))
        rows.append(dict(zip(rows.columns, values, strict=True)))
    return rows
