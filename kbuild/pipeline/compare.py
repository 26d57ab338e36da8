"""`compare`: from the documents of some sides to their matches, verdicts, keywords and maps."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.spatial.distance import squareform
from scipy.stats import false_discovery_control

from kbuild.errors import UsageError
from kbuild.learn.comparison.giveaways import (
    COMMON_GIVEAWAYS,
    any_of,
    naming_words,
    own_names,
    without,
    without_bylines,
)
from kbuild.learn.comparison.matching import Match, match_events
from kbuild.learn.comparison.prediction import MOST_PAIRS, on_a_plane, predict_source
from kbuild.learn.items import Dense, ItemMatrix, Numbers, evenly, one_thread
from kbuild.pipeline.compare_keywords import keywords_of, topic_rows, without_words
from kbuild.pipeline.compare_sides import chosen_sides, fingerprint_of, memberships
from kbuild.pipeline.items import NEEDED_NODES, matrix_of
from kbuild.progress import Progress
from kbuild.records.comparison import FEWEST_PAIRS, LEVEL, CompareOptions, Comparison, Matches
from kbuild.records.graph import Graph
from kbuild.records.items import DOCUMENTS
from kbuild.records.rows import Row, Rows

NEEDED = NEEDED_NODES[DOCUMENTS] | {"Document": (*NEEDED_NODES[DOCUMENTS]["Document"], "path")}
_SAMPLE = 1_000  # texts in which to see how names are written
_MATCH = ("first", "second", "date", "first_title", "second_title", "score", "first_id", "second_id")


class Compared(NamedTuple):
    comparison: Comparison
    matches: list[Matches]  # whatever the filters, so that a narrow question does not thin the graph


def compare(graph: Graph, options: CompareOptions, topics: Mapping[str, str], progress: Progress) -> Compared:
    """`topics` has the name of each document's topic, if topics were learned."""
    members = memberships(graph, options.by)
    called = chosen_sides(graph, members, options.by, options.names)
    keys, names = list(called), list(called.values())
    documents = _documents(graph, members, keys, progress)
    with progress.task("Matching articles"):
        matrix, left_out = _matrix(graph, documents, names, options)
        sides, days = documents["side"].to_numpy(), documents["date"].cast(pl.Float64).to_numpy()
        found, events = match_events(matrix.tfidf, days, sides, options.days)
    stored = [_stored(found, sides, pair, keys, matrix, members, options) for pair in combinations(range(len(keys)), 2)]

    shown = np.full(len(sides), -1)
    passing = matrix.selected(options.source, options.since, options.until)
    shown[passing] = sides[passing]
    if empty := [name for side, name in enumerate(names) if side not in shown]:
        raise UsageError(f"{empty[0]} has no document of its own to compare. Widen the filters, or name other sides.")
    matches = [match for match in found if min(shown[match.first], shown[match.second]) >= 0]
    pairs = _pair_rows(matrix, shown, events, matches, names, progress)
    with progress.task("Finding keywords"):
        matched = np.isin(np.arange(len(sides)), [row for match in matches for row in match[:2]])
        # The same events on all sides keep subject apart from wording, if there are enough of them.
        is_enough = np.bincount(sides[matched], minlength=len(names)).min() >= FEWEST_PAIRS
        basis = np.where(matched, shown, -1) if is_enough else shown
        if not options.keep_names:
            matrix = without_words(
                matrix, naming_words(documents["text"].gather(evenly(np.flatnonzero(basis >= 0), _SAMPLE)))
            )
        keywords = keywords_of(matrix, basis, len(names), options.keywords)
        by_topic = topic_rows(matrix, basis, events, names, topics, options.keywords)
    vocabulary, coverage = (_places(pairs, distance) for distance in ("word_distance", "event_distance"))
    side_rows = [
        {
            "side": name,
            "documents": int((shown == side).sum()),
            "matched": int((matched & (sides == side)).sum()),
            "keywords": keywords[side],
            "vocabulary_place": vocabulary[side].tolist(),
            "events_place": coverage[side].tolist(),
        }
        for side, name in enumerate(names)
    ]
    comparison = Comparison(
        sides=Rows(list(side_rows[0]), side_rows),
        pairs=pairs,
        topics=by_topic,
        matches=_match_rows(matches, documents, names),
        left_out=left_out,
    )
    return Compared(comparison, stored)


def _documents(graph: Graph, members: pl.DataFrame, keys: Sequence[str], progress: Progress) -> pl.DataFrame:
    """Sorted by id, as the matrix is, with the number of their `side`."""
    members = members.filter(pl.col("side").is_in(keys))
    own = members.filter(pl.col("id").is_unique())
    if shared := members["id"].n_unique() - own.height:
        progress.notice(f"{shared:,} documents belong to several sides, and are left out.")
    numbered = own.select("id", side=pl.col("side").replace_strict(keys, range(len(keys)), return_dtype=pl.Int64))
    if numbered.is_empty():
        raise UsageError("The sides have the same documents, so there is nothing to compare. Name other sides.")
    return graph.nodes["Document"].join(numbered, on="id").sort("id")


def _matrix(
    graph: Graph, documents: pl.DataFrame, labels: Sequence[str], options: CompareOptions
) -> tuple[ItemMatrix, list[str]]:
    texts = documents["text"].to_list()
    # An untitled document is named after its file, which tells the source.
    titles = [
        "" if PurePath(path or "").name.startswith(name.removesuffix(f" {key}")) else name
        for name, path, key in documents.select("name", "path", "key").iter_rows()
    ]
    left_out = list(options.ignore)
    if not options.keep_names:
        left_out += own_names(texts, documents["side"].to_list(), [PurePath(label).name for label in labels])
        texts = without_bylines(texts)
    unwanted = (any_of(left_out), *(() if options.keep_names else COMMON_GIVEAWAYS))
    cleaned = documents.with_columns(
        pl.Series(name, [without(text, unwanted) for text in column], dtype=pl.String)
        for name, column in (("text", texts), ("name", titles))
    )
    return matrix_of(Graph(graph.nodes | {"Document": cleaned}, graph.relationships)), left_out


def _stored(
    found: Sequence[Match],
    sides: Numbers,
    pair: tuple[int, int],
    keys: Sequence[str],
    matrix: ItemMatrix,
    members: pl.DataFrame,
    options: CompareOptions,
) -> Matches:
    first, second = sorted(keys[side] for side in pair)
    rows = [(a, b, score) if keys[sides[a]] == first else (b, a, score) for a, b, score in _between(found, sides, pair)]
    pairs = sorted((matrix.ids[a], matrix.ids[b], round(score, 2)) for a, b, score in rows)
    by = options.by and options.by.lower()
    return Matches(by, (first, second), fingerprint_of(members, (first, second)), pairs)


def _between(matches: Sequence[Match], sides: Numbers, pair: tuple[int, int]) -> list[Match]:
    return sorted(match for match in matches if (sides[match.first], sides[match.second]) == pair)


def _pair_rows(
    matrix: ItemMatrix,
    sides: Numbers,
    events: Numbers,
    matches: Sequence[Match],
    names: Sequence[str],
    progress: Progress,
) -> Rows:
    rows: list[Row] = []
    pairs = list(combinations(range(len(names)), 2))
    with progress.task("Testing for differences", total=len(pairs)) as advance, one_thread():
        for pair in pairs:
            own = [np.flatnonzero(sides == side) for side in pair]
            shared = np.array([match[:2] for match in _between(matches, sides, pair)], dtype=np.int64).reshape(-1, 2)
            tested = shared if len(shared) >= FEWEST_PAIRS else _paired_anyhow(own, events)
            tested = evenly(tested, MOST_PAIRS)
            prediction = predict_source(matrix.tfidf, *tested.T) if len(tested) >= FEWEST_PAIRS else None
            rows.append(
                {
                    "first": names[pair[0]],
                    "second": names[pair[1]],
                    "events": len(shared),
                    "tested": 2 * len(tested) if prediction else 0,
                    "same_events": len(shared) >= FEWEST_PAIRS,
                    "break_even": prediction and round(prediction.break_even, 3),
                    "p": prediction and prediction.p,
                    "differ": None,
                    "word_distance": prediction and round(max(0.0, 2 * prediction.break_even - 1), 3),
                    "event_distance": round(1 - len(shared) / (sum(map(len, own)) - len(shared)), 3),
                }
            )
            advance(1)
    judged = [row for row in rows if row["tested"]]
    for row, p in zip(judged, false_discovery_control([row["p"] for row in judged]).tolist(), strict=True):
        row.update(p=round(p, 4), differ=p <= LEVEL)
    return Rows(list(rows[0]), rows)


def _paired_anyhow(own: Sequence[Numbers], events: Numbers) -> Numbers:
    """The articles of shared events with each other, and the rest in the order of their ids, which is random."""
    _, *common = np.intersect1d(events[own[0]], events[own[1]], return_indices=True)
    ordered = [np.r_[rows[at], np.delete(rows, at)] for rows, at in zip(own, common, strict=True)]
    return np.column_stack([rows[: min(map(len, own))] for rows in ordered])


def _places(pairs: Rows, column: str) -> Dense:
    """Sides with too few documents to test are put as far apart as the others are on average."""
    known = [row[column] for row in pairs if row[column] is not None]
    usual = np.mean(known) if known else 0
    return on_a_plane(squareform([float(usual if row[column] is None else row[column]) for row in pairs])).round(3) + 0


def _match_rows(matches: Sequence[Match], documents: pl.DataFrame, names: Sequence[str]) -> Rows:
    side, day, title, ids = (documents[column].to_list() for column in ("side", "date", "name", "id"))
    values = (
        (names[side[a]], names[side[b]], day[a] or day[b], title[a], title[b], round(score, 2), ids[a], ids[b])
        for a, b, score in matches
    )
    return Rows(_MATCH, (dict(zip(_MATCH, row, strict=True)) for row in values))
