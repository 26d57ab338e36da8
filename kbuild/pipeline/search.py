"""A search: the database's hits and the matrix's, joined, grouped and ranked."""

import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import polars as pl
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from kbuild.errors import UsageError
from kbuild.learn.items import Dense, ItemMatrix, Numbers, best_first
from kbuild.learn.retrieval import centres, fit_to_text, likeness
from kbuild.learn.senses import GROUPED, Senses, reranked, senses_of, weights_at
from kbuild.records.retrieval import Point, SearchResult
from kbuild.records.rows import ALL_ROWS, Rows
from kbuild.store.database import Database
from kbuild.store.runner import Runner

_HITS = ("rank", "name", "group", "score", "passage", "date", "key", "kind", "id")
_GROUPS = ("group", "size", "keywords", "x", "y", "weight")
_MATRIX = 0.4  # its share of a text's score, beside the database's
_COVERED = 0.6  # a hit has this share of the words that the best has,
_STRONG = 0.5  # or of the best score;
_FAINT = 0.15  # less will do if no word is in the matrix
_SCORED = 1_000  # by the database, whatever the limit

Concepts = dict[str, list[str]]  # by item, those that the text names


class Question(NamedTuple):
    text: str
    like: tuple[int, ...]  # rows
    of: str
    group_count: int | None
    limit: int
    source: str | None
    since: date | None
    until: date | None


class _Found(NamedTuple):
    rows: Numbers
    relevance: Dense
    senses: Senses
    concepts: Concepts


def search(runner: Runner, matrix: ItemMatrix, question: Question, groups: list[int], focus: Point) -> SearchResult:
    if not (found := _find(runner.database, matrix, question)):
        return SearchResult(hits=Rows(_HITS), groups=Rows(_GROUPS), focus=focus)
    rows, relevance, senses, concepts = found
    weights = weights_at(senses.places, focus)
    if groups:
        if wrong := [group for group in groups if not 1 <= group <= len(weights)]:
            raise UsageError(f"There is no group {wrong[0]}. Give one from 1 to {len(weights)}.")
        weights = np.bincount(np.array(groups) - 1, minlength=len(weights)) / len(groups)
        x, y = (weights @ senses.places).round(4).tolist()
        focus = x, y
    scores = reranked(relevance, senses, weights)
    shown = best_first(scores, question.limit)
    items = matrix.items[rows[shown]]
    hits = items.with_row_index("rank", 1).with_columns(
        group=senses.labels[shown] + 1,
        score=scores[shown].round(3),
        passage=pl.Series(
            _passages(runner, dict(items.select("id", "name").rows()), question.text, concepts), dtype=pl.String
        ),
    )
    sizes = np.bincount(senses.labels).tolist()
    described = (
        (number + 1, sizes[number], list(words), *senses.places[number].tolist(), round(float(weights[number]), 3))
        for number, words in enumerate(senses.keywords)
    )
    return SearchResult(
        hits=Rows(_HITS, hits.select(_HITS).to_dicts()),
        groups=Rows(_GROUPS, (dict(zip(_GROUPS, group, strict=True)) for group in described)),
        focus=focus,
    )


@lru_cache(maxsize=4)  # dragging the focus asks the same again; a changed graph has another matrix
def _find(database: Database, matrix: ItemMatrix, question: Question) -> _Found | None:
    allowed = np.zeros(len(matrix))
    allowed[matrix.selected(question.source, question.since, question.until)] = 1
    allowed[list(question.like)] = 0
    scores: Dense = allowed * bool(question.like)
    concepts = Concepts()
    if question.text:
        scores, concepts = _text_scores(Runner(database), matrix, question, allowed)
    if question.like:
        scores *= likeness(matrix.vectors, centres(matrix.vectors, [np.array(question.like)]))[:, 0]
    if not len(rows := best_first(scores := _relative(scores), max(question.limit, GROUPED))):
        return None
    return _Found(rows, scores[rows], senses_of(matrix, rows, question.text, question.group_count), concepts)


def _text_scores(runner: Runner, matrix: ItemMatrix, question: Question, allowed: Dense) -> tuple[Dense, Concepts]:
    """For each item, and 0 if it is no hit."""
    arguments = {name: getattr(question, name) for name in ("text", "of", "source", "since", "until")}
    found = runner.columns("search", common=_common_words(question.text, matrix), limit=_SCORED, **arguments)
    found = [row for row in found if row["id"] in matrix.row_of]
    concepts = {row["id"]: row["concepts"] for row in found}
    given, named = np.zeros((2, len(matrix)))
    for name, values in (("score", given), ("named", named)):
        values[matrix.rows(concepts)] = [row[name] for row in found]
    stored, cosine, covered = (_relative(part * allowed) for part in (given, *fit_to_text(matrix, question.text)))
    # Else one word of several would fill the groups with what nobody looked for.
    is_hit = (covered >= _COVERED) | (named > 0) | (stored >= (_STRONG if covered.any() else _FAINT))
    return ((1 - _MATRIX) * stored + _MATRIX * cosine * covered) * is_hit, concepts


def _common_words(text: str, matrix: ItemMatrix) -> list[str]:
    """Stop words, unless they are all there is. "WHO" and "US" are none, nor is what the matrix keeps as a subject."""
    words = re.findall(r"\w+", text)
    common = [w.lower() for w in words if w.lower() in ENGLISH_STOP_WORDS and (len(w) == 1 or not w.isupper())]
    common = [word for word in common if word not in matrix.features["stem"]]
    return common if len(common) < len(words) else []


def _passages(runner: Runner, titles: dict[str, str], text: str, concepts: Concepts) -> list[str | None]:
    ids = list(titles)
    names = sorted({name for item in ids for name in concepts.get(item, ())}, key=lambda name: (-len(name), name))
    words = [text, *names, *sorted(text.split(), key=len, reverse=True)[:8]]
    found = runner.columns("passages", items=ids, words=[word.lower() for word in words if word], limit=ALL_ROWS)
    passages = {row["id"]: row["passage"] or "" for row in found}
    return [on_one_line(passages.get(item, ""), title) or None for item, title in titles.items()]


def on_one_line(passage: str, title: str) -> str:
    """Without a first line that repeats the title. A heading does not run into the next sentence."""
    lines = [" ".join(line.split()) for line in passage.splitlines() if line.strip()]
    if len(lines) > 1 and lines[0].lstrip("…") in title:
        del lines[0]
    marked = [line if line[-1] in ".!?:;," else f"{line} ·" for line in lines[:-1]]
    return re.sub(r"(?: ·)? \S*…$", " …", " ".join([*marked, *lines[-1:]]))


def _relative(scores: Dense) -> Dense:
    return scores / max(float(scores.max(initial=0)), 1e-9)
