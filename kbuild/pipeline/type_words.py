"""What strings and texts add to sparse facts, of which most concepts and predicates have only one."""

from collections import Counter

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack

from kbuild.learn.types.triples import Integers, Triples
from kbuild.learn.types.variants import Phrases, name_variants, predicate_variants
from kbuild.learn.words import count_bags
from kbuild.records.code_words import STOP_WORDS
from kbuild.records.graph import Graph
from kbuild.records.mentions import TERM
from kbuild.records.plurals import singular
from kbuild.records.spelling import name_words

_TERMS_OF_A_DOCUMENT, _SUBJECTS_FOR_EACH = 30, 3
_LEAST_HOLDERS = 3
_LEAST_SINGLE_PREDICATES = 20


def open_world(
    cells: Integers, concepts: pl.DataFrame, predicates: list[str], subjects: pl.DataFrame
) -> tuple[Triples, Integers]:
    """`cells` number the concepts, then the predicates. Also gives the item of each of those."""
    names = [tuple(map(singular, name_words(name))) for name in (*concepts["name"], *predicates)]
    telling = [tuple(word for word in name if word not in STOP_WORDS) for name in names]
    kinds = [*concepts["kind"], *[""] * len(predicates)]
    items = _variants(cells, concepts, names, telling)
    sorts = np.zeros(items.max() + 1, np.int64)
    sorts[items] = np.unique(kinds, return_inverse=True)[1]
    sorts = np.unique(sorts, return_inverse=True)[1]

    # People who share a first name are no type.
    described = [[*words] * (kind != "person") for words, kind in zip(telling, kinds, strict=True)]
    numbers = {id_: number for number, id_ in enumerate(concepts["id"])}
    for id_, subject in subjects.iter_rows():
        described[numbers[id_]].append(subject)
    in_texts = {numbers[id_] for id_ in subjects["id"]}
    for start, predicate, end in cells.tolist():
        for concept, side in ((start, "<"), (end, ">")):
            if concept not in in_texts:
                described[concept].append(side + (telling[predicate] or names[predicate])[-1])
    bags: list[list[str]] = [[] for _ in sorts]
    for item, words in zip(items, described, strict=True):
        bags[item] += [f"{sorts[item]} {word}" for word in words]
    held = count_bags(bags).sign()
    shared = held[:, np.flatnonzero(held.sum(axis=0) >= _LEAST_HOLDERS)]
    return Triples(np.unique(items[cells], axis=0), cells[:0], sorts, shared, closed=False), items


def subjects_of(graph: Graph, concepts: pl.DataFrame) -> pl.DataFrame:
    """The common terms that mark the documents of each concept, by tf-idf.

    Places get none: what happens in a place does not tell a town from a country.
    """
    mentions = graph.relationships["MENTIONS"].join(graph.nodes["Document"].select(start="id"), on="start", how="semi")
    documents = max(graph.nodes["Document"].height, 1)
    terms = graph.nodes["Concept"].filter(pl.col("kind") == TERM, pl.col("documents") >= min(20, documents / 100))
    weighted = mentions.join(terms.select("documents", end="id"), on="end").select(
        "start",
        subject="end",
        # Whole numbers, whose sum does not depend on their order.
        weight=((1 + pl.col("count").log()) * (documents / pl.col("documents")).log() * 1000).cast(pl.Int64),
    )
    leading = weighted.sort("weight", "subject", descending=True).group_by("start").head(_TERMS_OF_A_DOCUMENT)
    return (
        mentions.select("start", id="end")
        .join(concepts.filter(pl.col("kind") != "place"), on="id", how="semi")
        .join(leading, on="start")
        .group_by("id", "subject")
        .agg(pl.col("weight").sum())
        .sort("weight", "subject", descending=True)
        .group_by("id")
        .head(_SUBJECTS_FOR_EACH)
        .select("id", "subject")
    )


def _variants(cells: Integers, concepts: pl.DataFrame, names: Phrases, telling: Phrases) -> Integers:
    count, facts = len(concepts), np.bincount(cells.ravel())
    # Free wording shows in predicates that occur once. In a tidy table "Virginia" is not short for "West Virginia".
    if (facts[count:] == 1).sum() < max(_LEAST_SINGLE_PREDICATES, len(facts[count:]) / 3):
        return np.arange(len(names))
    # Linking has joined the names in documents on better evidence, and RDF says what is one thing.
    is_raw = concepts.select((pl.col("documents") == 0) & pl.col("iri").is_null()).to_series()
    of_names = name_variants(
        [tuple(sorted(set(name) - {"of"})) if raw else () for name, raw in zip(names[:count], is_raw, strict=True)],
        _contexts(cells, telling)[:count],
        facts[:count],
        (concepts["kind"] != TERM).to_numpy(),
    )
    # "Acquire land in" links other kinds than "acquire" does.
    kinds = concepts["kind"].to_list()
    linked = Counter((predicate, f"{kinds[start]} {kinds[end]}") for start, predicate, end in cells.tolist())
    usual = dict(pair for pair, _ in reversed(linked.most_common()))
    marked = [tuple(f"{usual[number]} {word}" for word in telling[number]) for number in range(count, len(names))]
    return np.concatenate([of_names, of_names.max() + 1 + predicate_variants(marked, facts[count:])])


def _contexts(cells: Integers, phrases: Phrases) -> csr_array:
    """For each concept, the words of the rest of its facts, apart for those of which it is subject and object."""
    words = count_bags([list(phrase) for phrase in phrases])

    def beside(place: int, other: int) -> csr_array:
        return csr_array((np.ones(len(cells)), (cells[:, place], cells[:, other])), shape=(len(phrases),) * 2) @ words

    return csr_array(hstack([beside(0, 1) + beside(0, 2), beside(2, 1) + beside(2, 0)]))
