import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild.link.facts import link_facts
from kbuild.records.columns import corpus_of
from kbuild.records.findings import Findings, Sentence
from kbuild.records.mentions import TERM, Mention
from kbuild.records.statements import Statement

# "Merger deal" is too rare to be a concept, and has been linked to "deal". "Thing" has none.
CONCEPTS = {"Acme": 0, "Beta": 1, "deal": 2, "merger deal": 2, "oil": 3, "thing": None}
ACME, BETA, DEAL, MERGER_DEAL, OIL, THING = range(6)
MENTIONS = [
    Mention(start=0, end=1, sentence=0, surface=form, form=form, kind="organization" if form.istitle() else TERM)
    for form in CONCEPTS
]


def said(subject=ACME, object_=BETA, **fields):
    defaults = {"sentence": 0, "subject_text": "s", "predicate": "buy", "object_text": "o", "confidence": 0.8}
    return Statement(subject=subject, object=object_, **{**defaults, "self_contained": True, **fields})


def link(*documents, texts=None):
    sentences = [Sentence(start=0, end=4, paragraph=0), Sentence(start=5, end=9, paragraph=0)]
    findings = [Findings(language="en", sentences=sentences, mentions=MENTIONS, statements=each) for each in documents]
    corpus = corpus_of(texts or ["some text"] * len(documents), findings)
    concept = pl.col("form").replace_strict(CONCEPTS, return_dtype=pl.Int32)
    return link_facts(corpus, corpus.mentions.with_columns(concept=concept))


def test_a_fact_counts_its_sentences_and_keeps_the_best_confidence():
    linked = link([said(), said(), said(sentence=1, confidence=0.914)], [said()], texts=["some text", "more text"])
    assert linked.facts.rows() == [(0, 1, "buy", 3, 0.91)]
    assert linked.statements.select("document", "start", "end").rows() == [(0, 0, 4), (0, 5, 9), (1, 0, 4)]


def test_predicates_that_differ_in_case_are_one():
    linked = link([said(predicate="be Head of"), said(predicate="be head of", sentence=1)])
    assert linked.facts.select("predicate", "count").rows() == [("be head of", 2)]


def test_a_copied_sentence_counts_once():
    linked = link([said(), said(sentence=1)], [said()], texts=["sold sold", "SOLD more"])
    assert (linked.facts["count"].to_list(), len(linked.statements)) == ([1], 3)


@pytest.mark.parametrize(
    "statement",
    [
        said(negated=True),
        said(modality="possible"),
        said(self_contained=False),
        said(object_=THING),
        said(object_=MERGER_DEAL),
        said(object_=None, self_contained=False),
        said(OIL, None, object_text="5 pct", self_contained=False),
    ],
)
def test_a_statement_without_a_fact(statement):
    linked = link([statement])
    assert linked.statements["fact"].to_list() == [False]
    assert linked.facts.is_empty()


@pytest.mark.parametrize(
    "statement",
    [
        said(THING, None),
        said(ACME, ACME),
        said(OIL, None, self_contained=False),
        said(OIL, DEAL, self_contained=False, confidence=0.4),
    ],
)
def test_junk_gets_no_node(statement):
    assert link([statement]).statements.is_empty()


def test_an_empty_corpus_has_the_same_columns():
    empty, full = link(), link([said()])
    assert (empty.statements.schema, empty.facts.schema) == (full.statements.schema, full.facts.schema)


ENDS = st.sampled_from([None, ACME, BETA, DEAL, MERGER_DEAL, OIL, THING])
STATEMENTS = st.builds(said, ENDS, ENDS, negated=st.booleans(), confidence=st.floats(0, 1))


@given(st.lists(st.lists(STATEMENTS, max_size=4), max_size=4))
def test_facts_are_those_of_the_statements_in_any_order(documents):
    linked = link(*documents)
    assert linked.facts.equals(link(*documents[::-1]).facts)
    triples = ("subject", "object", "predicate")
    assert set(linked.facts.select(triples).rows()) == set(linked.statements.filter("fact").select(triples).rows())
