"""From the graph's facts to what the Infinite Relational Model is given."""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from kbuild.errors import UsageError
from kbuild.learn.types.triples import Integers, Triples
from kbuild.pipeline.type_words import open_world, subjects_of
from kbuild.records.graph import Graph
from kbuild.records.types import CLOSED, NamedTriple, TypeOptions, predicate_id

MOST_IN_CLOSED_WORLD = 1_000  # concepts and predicates
_DENSE_DEGREE, _DENSE_SHARE = 5, 0.001
_MOST_SORTS = 20


class Evidence(NamedTuple):
    triples: Triples
    ids: list[str]  # of the concepts and predicates; of the variants of a phrase, the commonest comes first
    items: Integers  # for each of `ids`
    subjects: pl.DataFrame  # each concept's `id` with the `subject`s of the texts around it
    unknown: int  # unobserved triples that name something with no fact


def evidence_in(graph: Graph, facts: pl.DataFrame, options: TypeOptions) -> Evidence:
    """`facts` has `start`, `predicate` and `end`, and is sorted."""
    named = _among(graph, facts)
    hidden = _resolved(options.unobserved, named)
    facts = facts.join(hidden, on=facts.columns, how="anti", maintain_order="left")
    if facts.is_empty():
        raise UsageError("Every fact is listed as unobserved. Leave some to learn from.")
    concepts, predicates = _among(graph, facts), facts["predicate"].unique().sort()
    numbered = (
        pl.col("start").replace_strict(concepts["id"], range(len(concepts)), default=None),
        pl.col("predicate").replace_strict(predicates, len(concepts) + np.arange(len(predicates)), default=None),
        pl.col("end").replace_strict(concepts["id"], range(len(concepts)), default=None),
    )
    cells, hidden_cells = (frame.select(numbered).drop_nulls().cast(pl.Int64).to_numpy() for frame in (facts, hidden))
    ids = [*concepts["id"], *map(predicate_id, predicates)]
    unknown, subjects = len(options.unobserved) - len(hidden_cells), subjects_of(graph, concepts)
    if options.world == CLOSED if options.world else _is_dense(cells, len(concepts), len(predicates)):
        if len(ids) > MOST_IN_CLOSED_WORLD:
            raise UsageError(
                f"A closed world holds at most {MOST_IN_CLOSED_WORLD:,} concepts and predicates, and the facts have "
                f"{len(ids):,}. Leave out --world, or give a smaller table."
            )
        sorts = _sorts_by_place(cells, len(concepts))
        triples = Triples(cells, np.unique(hidden_cells, axis=0), sorts, csr_array((len(ids), 0)), closed=True)
        return Evidence(triples, ids, np.arange(len(ids)), subjects, unknown)
    triples, items = open_world(cells, concepts, predicates.to_list(), subjects)
    order = np.argsort(-np.bincount(cells.ravel()), kind="stable")
    return Evidence(triples, [ids[number] for number in order], items[order], subjects, unknown)


def _among(graph: Graph, facts: pl.DataFrame) -> pl.DataFrame:
    return (
        graph.nodes["Concept"]
        .filter(pl.col("id").is_in(pl.concat([facts["start"], facts["end"]]).implode()))
        .sort("id")
    )


def _resolved(triples: list[NamedTriple], concepts: pl.DataFrame) -> pl.DataFrame:
    """A name beats an alias, and the case as written beats another."""
    aliases = concepts.select("aliases", "id").explode("aliases").drop_nulls().rows()
    names = [*aliases, *concepts.select("name", "id").rows()]
    ids = {name.casefold(): id_ for name, id_ in names} | dict(names)
    rows = [
        (ids.get(start) or ids.get(start.casefold()), link.lower(), ids.get(end) or ids.get(end.casefold()))
        for start, link, end in triples
    ]
    return pl.DataFrame(rows, schema=dict.fromkeys(("start", "predicate", "end"), pl.String), orient="row")


def _is_dense(cells: Integers, concepts: int, predicates: int) -> bool:
    """Only a table that was filled in cell by cell has many facts for most concepts."""
    usual = np.median(np.bincount(cells.ravel())[:concepts])
    is_filled = usual >= _DENSE_DEGREE and len(cells) >= _DENSE_SHARE * concepts**2 * predicates
    return bool(is_filled and concepts + predicates <= MOST_IN_CLOSED_WORLD)


def _sorts_by_place(cells: Integers, concepts: int) -> Integers:
    """Concepts are of one sort if they stand at the same end of a predicate; predicates if they link the same sorts."""
    size = cells.max() + 1
    ends, places = np.r_[cells[:, 0], cells[:, 2]], np.r_[cells[:, 1], cells[:, 1] + size]
    links = csr_array((np.ones(len(ends)), (ends, places)), shape=(2 * size, 2 * size))
    labels = connected_components(links, directed=False)[1].astype(np.int64)
    signatures = (1 + labels[concepts:size]) * 2 * size + labels[size + concepts :]
    sorts = np.unique(np.r_[labels[:concepts], signatures], return_inverse=True)[1]
    return sorts if sorts.max() < _MOST_SORTS else (np.arange(size) >= concepts).astype(np.int64)
