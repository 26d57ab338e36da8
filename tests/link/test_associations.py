import math
import subprocess
import sys
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from kbuild.errors import UsageError
from kbuild.link import associations
from kbuild.link.associations.contexts import Occurrences
from kbuild.link.associations.measures import FORMULAS
from kbuild.records.associations import AssociationSettings
from kbuild.records.columns import corpus_of
from kbuild.records.findings import Findings, Sentence
from kbuild.records.mentions import TERM, Mention
from kbuild.records.sequences import packed, unpacked

LETTERS = "abcdefgh"
A, B, C, D = range(4)


def findings_of(text):
    """A letter is a mention, "." ends a sentence and "|" a paragraph. The letter x belongs to no concept."""
    sentences, mentions, start = [], [], 0
    for paragraph, sentences_text in enumerate(text.split("|")):
        for letters in sentences_text.split("."):
            for at, letter in enumerate(letters, start):
                mentions.append(
                    Mention(start=at, end=at + 1, sentence=len(sentences), surface=letter, form=letter, kind=TERM)
                )
            sentences.append(Sentence(start=start, end=start + len(letters), paragraph=paragraph))
            start += len(letters) + 1
    return Findings(language="en", sentences=sentences, mentions=mentions)


def linked(texts, metadata=None):
    corpus = corpus_of(texts, [findings_of(text) for text in texts])
    if metadata:
        corpus = replace(corpus, documents=corpus.documents.with_columns(metadata=pl.Series(metadata)))
    concept = pl.col("form").replace_strict(list(LETTERS), range(8), default=None, return_dtype=pl.Int32)
    return corpus, corpus.mentions.with_columns(concept=concept), len(LETTERS)


def edges(texts, metadata=None, **options):
    return associations.link_associations(*linked(texts, metadata), AssociationSettings(**options))


def counts(texts, metadata=None, **options):
    found = edges(texts, metadata, measure="cosine", **options)
    return {LETTERS[start] + LETTERS[end]: count for start, end, _, count, _ in found.iter_rows() if start < end}


def contexts_of(texts, **options):
    return associations.corpus_contexts(*linked(texts), AssociationSettings(**options))


def random_contexts(concept_count=700, paragraphs=1500):
    rng = np.random.default_rng(3)
    document = np.repeat(np.arange(paragraphs), 8)
    concept = (concept_count * rng.random(len(document)) ** 3).astype(int)
    placed = Occurrences(document, document, document, concept)
    return associations.find_contexts(placed, concept_count, AssociationSettings())


texts_of_letters = st.lists(st.text(LETTERS + "x.|", max_size=25), max_size=6)
context_kinds = st.sampled_from(["sentence", "paragraph", "window", "document"])


def test_edges_are_ranked_and_ties_go_to_the_lower_concept():
    found = edges(["dab", "ac", "acx", "e"], measure="cosine", top=2)
    assert found.filter(start=A).rows() == [(A, C, 0.82, 2, 1), (A, B, 0.58, 1, 2)]


@pytest.mark.parametrize(
    ("context", "expected"),
    [
        ("sentence", {"ab": 1}),
        ("paragraph", {"ab": 1, "ac": 1, "bc": 1}),
        ("document", {"ab": 1, "ac": 1, "ad": 1, "bc": 1, "bd": 1, "cd": 1}),
        ("window", {"ab": 2, "bc": 1}),
    ],
)
def test_concepts_meet_within_their_context(context, expected):
    assert counts(["bab.c|d", "e"], context=context, window=1) == expected


def test_nearer_mentions_share_more_windows():
    assert contexts_of(["abcd"], context="window", window=2).meetings(A)[:4].tolist() == [0, 1, 0.5, 0]


def test_limits():
    texts = ["abc", "abc", "ab", "ad"]
    assert counts(texts, min_frequency=2, max_frequency=3) == {"bc": 2}
    assert counts(texts, min_count=3) == {"ab": 3}
    assert counts(texts, threshold=0.8) == {"ab": 3, "bc": 2}


def test_a_weighted_document_counts_that_many_times():
    weights = {"kind=report": 3.0, "kind=spam": 0.0}
    metadata = [["kind=report"], ["kind=spam", "kind=report"], None]
    assert edges(["ab", "ac", "bd"], metadata, document_weights=weights).equals(edges(["ab", "ab", "ab", "bd"]))


def test_the_subject_of_every_paragraph_of_a_tiny_collection_has_associates():
    assert edges(["ab", "ab", "ac"]).filter(start=A)["end"].to_list() == [B, C]


def test_a_large_collection_lists_neither_single_nor_chance_meetings():
    found = edges(["|".join(["ab"] * 300 + ["a"] * 290 + ["b"] * 290 + ["c"] * 300 + ["de", "fg", "fg"])])
    assert found.select("start", "end").rows() == [(5, 6), (6, 5)]


def test_an_unrelated_document_changes_no_edge_of_a_large_collection():
    text = "|".join(["ab"] * 40 + ["c"] * 1030)
    assert edges([text], measure="log-likelihood").equals(edges([text, "c|c|c"], measure="log-likelihood"))


def test_a_paragraph_without_end_is_cut():
    assert counts(["a" * 200 + "bc"]) == {"bc": 1}


@pytest.mark.parametrize("texts", [[], [""], ["xx"], ["a"]])
def test_nothing_to_associate(texts):
    assert edges(texts).schema == edges(["ab"]).schema
    assert edges(texts).is_empty()
    assert associations.measure_agreement(contexts_of(texts), AssociationSettings()) == []


@pytest.mark.parametrize("measure", FORMULAS)
def test_the_kernel_gives_each_concept_the_list_that_numpy_gives(measure):
    contexts, options = random_contexts(), AssociationSettings(measure=measure, top=4, p=3, min_count=1)
    space = associations.concept_space(contexts, options)
    for concept in range(0, 700, 9):
        alone, listed = associations.associates_of(contexts, concept, options), space.filter(start=concept)
        assert listed.select("end", "weight", "count").rows() == list(zip(*alone, strict=True))


@seed(4)
@settings(max_examples=30, deadline=None)
@given(texts_of_letters, context_kinds)
def test_the_order_of_documents_does_not_matter(texts, context):
    assert edges(texts, context=context).equals(edges(texts[::-1], context=context))


@seed(5)
@settings(max_examples=30, deadline=None)
@given(texts_of_letters, context_kinds)
def test_packed_sequences_give_the_same_concept_space(texts, context):
    corpus, mentions, concept_count = linked(texts)
    mentions = mentions.drop_nulls("concept").join(corpus.sentences, on=("document", "sentence"), maintain_order="left")
    concept_id = pl.format("concept:{}f", pl.col("concept").cast(pl.String).str.zfill(15))
    mentions = mentions.with_columns(packed=packed(concept_id, *map(pl.col, ("document", "paragraph", "sentence"))))
    found = unpacked([part["packed"].to_list() for part in mentions.partition_by("document")])

    options = AssociationSettings(context=context)
    placed = Occurrences(found.document, found.paragraph, found.sentence, found.codes[found.concept])
    contexts = associations.find_contexts(placed, concept_count, options)
    assert associations.concept_space(contexts, options).equals(edges(texts, context=context))


def test_given_pairs_and_triples():
    contexts = contexts_of(["abc", "ab", "c", "d"])
    assert associations.score_pair(contexts, A, C, AssociationSettings(measure="jaccard")) == pytest.approx(1 / 3)
    assert associations.score_pair(contexts, A, D, AssociationSettings()) is None
    assert associations.joint_pmi(contexts, [A, B, C]) == pytest.approx(math.log(0.25 / 0.5**3))
    assert associations.joint_pmi(contexts, [A, B, D]) is None


def test_concepts_that_keep_the_same_company_are_related_without_meeting():
    scores = associations.relatedness(contexts_of(["ac", "bc", "de", "de"]), [(A, B), (B, A), (A, D), (A, A), (A, 7)])
    assert scores == pytest.approx([0.75, 0.75, 0, 1, 0])


def test_measures_that_order_alike_agree_in_full():
    rows = associations.measure_agreement(random_contexts(), AssociationSettings())
    agreement = {(row.first, row.second): row[2:] for row in rows}
    assert len(agreement) == math.comb(len(FORMULAS), 2)
    assert agreement["dice", "jaccard"] == agreement["mi", "log-likelihood"] == (1, 1)
    assert max(agreement["dice", "pmi"]) < 1


def test_one_concept_is_scored_without_heavy_imports():
    code = """
import sys
from kbuild.records.associations import AssociationSettings
assert "numpy" not in sys.modules
from kbuild.link.associations import rank_counts
assert rank_counts([1, 0, 3], 4, [9, 2, 3], 20, AssociationSettings(measure="dice")).concept.tolist() == [2, 0]
assert not {"numba", "polars", "scipy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    "options",
    [
        {"measure": "dise"},
        {"top": 0},
        {"window": 0},
        {"p": 0},
        {"threshold": math.nan},
        {"min_count": -1},
        {"min_frequency": 5, "max_frequency": 4},
        {"document_weights": {"report": 2}},
        {"document_weights": {"kind=report": -1}},
    ],
)
def test_senseless_settings_are_refused(options):
    with pytest.raises(UsageError, match="Make it"):
        AssociationSettings(**options)
