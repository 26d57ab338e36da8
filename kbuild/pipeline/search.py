"""A search: the database's hits and the matrix's, joined, grouped and ranked."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from kbuild.errors import UsageError
from kbuild.learn.items import Dense, ItemMatrix, Numbers
from kbuild.learn.retrieval import best_first, centres, fit_to_text, likeness
from kbuild.learn.senses import GROUPED, Senses, reranked, senses_of, weights_at
from kbuild.records.retrieval import Point, SearchResult
from kbuild.records.rows import ALL_ROWS, Rows
from kbuild.store.runner import Runner

_HITS = ("rank", "name", "group", "score", "passage", "date", "key", "kind", "id")
_GROUPS = ("group", "size", "keywords", "x", "y", "weight")
_MATRIX = 0.25  # its share of a text's score, beside the database's
_COVERED = 0.6  # a hit has this share of the words that the best has,
_STRONG = 0.5  # or of the best score;
_FAINT = 0.15  # less will do if no word is in the matrix
_SCORED = 1_000  # by the database, whatever the limit


class Question(NamedTuple):
    text: str
    like: list[int]  # rows
    of: str
    filters: Mapping[str, Any]
    allowed: Numbers  # the rows that pass them
    limit: int


def search(
    runner: Runner, matrix: ItemMatrix, question: Question, count: int | None, groups: list[int], focus: Point
) -> SearchResult:
    scores, concepts = _scores(runner, matrix, question)
    rows = best_first(scores, max(question.limit, GROUPED))
    if not len(rows):
        return SearchResult(hits=Rows(_HITS), groups=Rows(_GROUPS), focus=focus)
    senses = _senses(matrix, tuple(rows.tolist()), question.text, count)
    weights = weights_at(senses.places, focus)
    if groups:
        if wrong := [group for group in groups if not 1 <= group <= len(weights)]:
            raise UsageError(f"There is no group {wrong[0]}. Give one from 1 to {len(weights)}.")
        weights = np.bincount(np.array(groups) - 1, minlength=len(weights)) / len(groups)
        x, y = (weights @ senses.places).round(4).tolist()
        focus = x, y
    ranked = reranked(scores[rows], senses, weights)
    shown = best_first(ranked + 1, question.limit)
    items = matrix.items[rows[shown]].select("name", "date", "key", "kind", "id").to_dicts()
    passages = _passages(runner, [item["id"] for item in items], question.text, concepts)
    hits = (
        item | {"rank": rank, "group": int(senses.labels[hit]) + 1, "score": round(float(ranked[hit]), 3)}
        for rank, (hit, item) in enumerate(zip(shown, items, strict=True), 1)
    )
    described = zip(np.bincount(senses.labels[:GROUPED]), senses.keywords, senses.places.tolist(), weights, strict=True)
    return SearchResult(
        hits=Rows(_HITS, ({n: hit.get(n, passages.get(hit["id"])) for n in _HITS} for hit in hits)),
        groups=Rows(
            _GROUPS,
            (
                dict(zip(_GROUPS, (number, int(size), list(words), *place, round(float(weight), 3)), strict=True))
                for number, (size, words, place, weight) in enumerate(described, 1)
            ),
        ),
        focus=focus,
    )


def _scores(runner: Runner, matrix: ItemMatrix, question: Question) -> tuple[Dense, dict[str, list[str]]]:
    """For each item, up to 1, and 0 if it is no hit. Also the concepts by which items were found."""
    allowed = np.zeros(len(matrix))
    allowed[question.allowed] = 1
    allowed[question.like] = 0
    scores, concepts = allowed * bool(question.like), {}
    if question.text:
        found = runner.columns("search", text=question.text, of=question.of, limit=_SCORED, **question.filters)
        found = [row for row in found if row["id"] in matrix.row_of]
        concepts = {row["id"]: row["concepts"] for row in found}
        stored, named = np.zeros((2, len(matrix)))
        for name, values in (("score", stored), ("named", named)):
            values[matrix.rows(concepts)] = [row[name] for row in found]
        stored, cosine, covered = (_relative(part * allowed) for part in (stored, *fit_to_text(matrix, question.text)))
        # Else one word of several, or "the", would fill the groups with what nobody looked for.
        is_hit = (covered >= _COVERED) | (named * allowed > 0) | (stored >= (_STRONG if covered.any() else _FAINT))
        scores = ((1 - _MATRIX) * stored + _MATRIX * cosine * covered) * is_hit
    if question.like:
        scores *= likeness(matrix.vectors, centres(matrix.vectors, [np.array(question.like)]))[:, 0]
    return _relative(scores), concepts


def _passages(runner: Runner, ids: list[str], text: str, concepts: dict[str, list[str]]) -> dict[str, str]:
    names = sorted({name for item in ids for name in concepts.get(item, ())}, key=lambda name: (-len(name), name))
    words = [text, *names, *sorted(text.split(), key=len, reverse=True)[:8]]
    found = runner.columns("passages", items=ids, words=[word.lower() for word in words if word], limit=ALL_ROWS)
    return {row["id"]: re.sub(r" \S*…$", " …", " ".join(row["passage"].split())) for row in found if row["passage"]}


def _relative(scores: Dense) -> Dense:
    return scores / max(float(scores.max(initial=0)), 1e-9)


@lru_cache(maxsize=8)  # dragging the focus asks again for the same groups
def _senses(matrix: ItemMatrix, rows: tuple[int, ...], text: str, count: int | None) -> Senses:
    return senses_of(matrix, np.array(rows), text, count)
