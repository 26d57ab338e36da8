"""`profile`: from a history's visits to rows of a matrix, and through the learner."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import hstack, vstack

from kbuild.errors import UnusableFileError
from kbuild.learn.interests import interests_of, recommend
from kbuild.learn.items import Dense, ItemMatrix, Numbers, Vectors, unit_sparse
from kbuild.pipeline.items import matrix_of
from kbuild.progress import Progress
from kbuild.records.graph import Graph
from kbuild.records.retrieval import Profile, Visit
from kbuild.records.rows import Row, Rows

_LATEST = 10_000  # distinct entries of a history
_SITE = re.compile(r"(.+) [-|–—·•] (.{1,40})")
_PAGES_OF_A_SITE = 3
_INTERESTS = ("key", "level", "name", "size", "current", "closeness", "keywords", "typical")
_RECOMMENDATIONS = ("name", "score", "interest", "because", "date", "key", "id")


class Entry(NamedTuple):
    title: str
    row: int | None  # of the item, if the graph has it


def entries_of(
    visits: list[Visit], matrix: ItemMatrix, files: list[Row], folder: Path, progress: Progress
) -> tuple[list[Entry], set[int]]:
    """What was read, each once and the latest last; and all rows that may be meant, as titles can be shared."""
    rows_called: dict[str, list[int]] = {}
    for row, (*names, metadata) in enumerate(matrix.items.select("id", "key", "name", "metadata").iter_rows()):
        links = [value for field in metadata if (value := field.partition("=")[2]).startswith("http")]
        for name in {_folded(name) for name in (*names, *links) if name}:
            rows_called.setdefault(name, []).append(row)
    for file in (file for file in files if file["id"] in matrix.row_of):
        for name in {_folded(name) for name in file["names"]}:
            rows_called.setdefault(name, []).append(matrix.row_of[file["id"]])
    sites = Counter(found[2] for title in {visit.title for visit in visits} if (found := _SITE.fullmatch(title)))

    latest: dict[int | str, Entry] = {}
    read, unknown = set(), []
    for visit in reversed(visits):
        page = _SITE.fullmatch(visit.title)
        paths = [str(folder.joinpath(name).resolve()) for name in visit.names if "/" in name and _is_path(name)]
        names = [*visit.names, *paths, *([page[1]] if page else ())]
        if rows := min(filter(None, (rows_called.get(_folded(name)) for name in names)), key=len, default=None):
            read.update(rows)
            latest.setdefault(rows[0], Entry(matrix.items["name"][rows[0]], rows[0]))
        elif visit.title and not _is_path(visit.title):
            title = page[1] if page and sites[page[2]] >= _PAGES_OF_A_SITE else visit.title
            latest.setdefault(_folded(title), Entry(title, None))
        else:
            unknown.append(visit.names[0])
    if not latest:
        raise UnusableFileError(f"No entry is in the graph, not even {unknown[0]!r}. Load them, or add a title column.")
    if unknown:
        progress.notice(f"Left out {len(unknown):,} entries that are not in the graph, such as {unknown[0]!r}.")
    if len(latest) > _LATEST:
        progress.notice(f"The profile rests on the latest {_LATEST:,} of {len(latest):,} entries.")
    return list(latest.values())[:_LATEST][::-1], read


def profile_of(entries: list[Entry], matrix: ItemMatrix, unread: Numbers, recent: int, limit: int) -> Profile:
    entries, history, vectors, known = _matrices(entries, matrix)
    interests = interests_of(history, recent)
    names = {i.path: ", ".join(i.keywords[:3]) or "Other" if i.path else "All interests" for i in interests}
    tree = (
        (
            ".".join(map(str, interest.path)) or "all",
            len(interest.path),
            names[interest.path],
            len(interest.rows),
            interest.current,
            round(interest.closeness, 3),
            interest.keywords,
            list(dict.fromkeys(entries[row].title for row in interest.typical)),
        )
        for interest in interests
    )
    offers = (
        (
            item["name"],
            round(score, 3),
            names[interest.path],
            entries[because].title,
            *(item[n] for n in _RECOMMENDATIONS[4:]),
        )
        for row, score, interest, because in recommend(matrix.vectors, unread, vectors, known, interests, limit)
        for item in [matrix.items.row(row, named=True)]
    )
    return Profile(
        interests=Rows(_INTERESTS, (dict(zip(_INTERESTS, row, strict=True)) for row in tree)),
        recommendations=Rows(_RECOMMENDATIONS, (dict(zip(_RECOMMENDATIONS, row, strict=True)) for row in offers)),
    )


def _matrices(entries: list[Entry], matrix: ItemMatrix) -> tuple[list[Entry], ItemMatrix, Vectors, Dense]:
    """The entries that have words; their matrix; their rows in the graph's features; how much of each those express."""
    is_item = np.array([entry.row is not None for entry in entries])
    titled = matrix.vectorise([entry.title for entry in entries])
    rows = np.array([len(matrix) + n if entry.row is None else entry.row for n, entry in enumerate(entries)])
    vectors = Vectors(vstack([matrix.tfidf, titled.tfidf], format="csr"), np.vstack([matrix.dense, titled.dense]))
    vectors = vectors.take(rows)
    foreign = _foreign_words([entry.title if entry.row is None else "" for entry in entries], matrix)
    known = (1 - foreign.tfidf.power(2).sum(axis=1)).clip(0)
    tfidf = unit_sparse(hstack([vectors.tfidf * np.sqrt(known)[:, None], foreign.tfidf], format="csr"))
    tfidf.eliminate_zeros()
    holders = np.bincount(tfidf.indices, minlength=tfidf.shape[1])
    # A title that shares no word with another, such as "Inbox", is no interest.
    kept = np.flatnonzero((tfidf @ (holders > 1) > 0) | is_item)
    if not len(kept := kept if len(kept) else np.flatnonzero(np.diff(tfidf.indptr))):
        raise UnusableFileError("Its entries have no words to find interests in. Give a history with more titles.")
    features = pl.concat([matrix.features, foreign.features], how="diagonal_relaxed").with_row_index("column")
    features = features.filter(holders > 0).sort(pl.col("stem").is_null(), "column")
    history = ItemMatrix(foreign.items[kept], features, tfidf[kept][:, features["column"].to_numpy()])
    return [entries[row] for row in kept], history, vectors.take(kept), known[kept]


def _foreign_words(titles: list[str], matrix: ItemMatrix) -> ItemMatrix:
    """The columns of the titles' own matrix that `matrix` lacks: people also read about what the graph is not about."""
    # Twice, as a word of one row alone gets no column; among blank rows, as a word of all rows gets no weight.
    twice = pl.DataFrame({"name": titles * 2 + [""] * (len(titles) + 100)})
    twice = twice.with_columns(id=pl.int_range(pl.len()).cast(pl.String).str.zfill(9), text=pl.lit(""))
    nowhere = pl.DataFrame(schema=dict.fromkeys(("id", "name", "path"), pl.String))
    own = matrix_of(Graph({"Document": twice, "Source": nowhere}, {}))
    columns = (~own.features["stem"].is_in(matrix.features["stem"].drop_nulls().implode())).arg_true().to_numpy()
    return ItemMatrix(own.items[: len(titles)], own.features[columns], own.tfidf[: len(titles)][:, columns])


def _folded(name: str) -> str:
    return " ".join(name.casefold().replace("’", "'").split())


def _is_path(name: str) -> bool:
    """Or any other single token with a figure or a dot in it, such as an id or an address."""
    return bool(re.fullmatch(r"\S*[\d./\\]\S*|[./~].*\.\w{2,4}", name)) and len(name) < 250
