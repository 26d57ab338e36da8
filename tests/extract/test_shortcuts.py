import numpy as np
import pytest
import spacy
from hypothesis import example, given, settings
from hypothesis import strategies as st
from spacy.tokens import Span

from kbuild.extract.text.shortcuts import lookups, network, take_shortcuts
from kbuild.extract.text.shortcuts.products import add_maxout, panels_of
from kbuild.runtime.models import model_folder
from tests.support import EXAMPLES, STORIES

ANNOTATIONS = ["ORTH", "TAG", "POS", "LEMMA", "HEAD", "DEP", "SENT_START", "ENT_IOB", "ENT_TYPE"]
WORDS = [*" ".join(STORIES).split(), "ain't", "gonna", "let's", "y'all", "there is", "nothin'", "\n\n", "(", "$5", "☃"]
TEXTS = st.lists(st.sampled_from(WORDS), min_size=1, max_size=30).map(" ".join)


def load():
    return spacy.load(model_folder(), exclude=["senter"])


@pytest.fixture(scope="module")
def stock():
    return load()


@pytest.fixture(scope="module")
def quick():
    nlp = load()
    take_shortcuts(nlp)
    return nlp


def annotations(doc):
    return doc.to_array(ANNOTATIONS).tolist()


def test_the_default_model_takes_every_shortcut(quick):
    assert quick.pipe_names == ["tok2vec", "tagger", "quick_parser", "kbuild_lookups", "quick_ner"]
    for name in ("tok2vec", "ner"):
        assert [node.name for node in quick.get_pipe(name).model.walk()].count("fused") == 2


def test_documents_get_the_annotations_of_stock_spacy(stock, quick):
    for path in sorted(EXAMPLES.glob("guide/*.md")):
        text = path.read_text(encoding="utf-8")
        ours, theirs = quick(text), stock(text)
        np.testing.assert_allclose(ours.tensor, theirs.tensor, atol=1e-4)
        assert annotations(ours) == annotations(theirs)


@settings(max_examples=80)
@given(TEXTS, st.lists(st.sampled_from([None, None, True, False])))
@example("gon", [])
@example("There is", [])
def test_so_does_any_run_of_words_with_any_sentence_starts(stock, quick, text, starts):
    docs = [nlp.make_doc(text) for nlp in (quick, stock)]
    for doc in docs:
        for token, start in zip(doc[1:], starts, strict=False):
            token.is_sent_start = start
    assert annotations(quick(docs[0])) == annotations(stock(docs[1]))


def test_entities_that_were_set_before_are_kept(quick):
    doc = quick.make_doc("The ferry left Dublin.")
    doc.set_ents([Span(doc, 1, 2, "PRODUCT")], default="missing")
    assert [(name.text, name.label_) for name in quick(doc).ents] == [("ferry", "PRODUCT"), ("Dublin", "GPE")]


def test_what_was_parsed_before_changes_no_bit_and_odd_rules_stay_with_spacy(quick, monkeypatch):
    monkeypatch.setattr(network, "_WORDS_KEPT", 30)
    monkeypatch.setattr(lookups, "_WORDS_KEPT", 30)
    forgetful = load()
    forgetful.get_pipe("attribute_ruler").add([[{"LIKE_NUM": True, "OP": "+"}]], {"LEMMA": "number"})
    take_shortcuts(forgetful)
    assert forgetful("Two ferries left.")[0].lemma_ == "number"
    for story in (*STORIES[::-1], " ".join(STORIES)):
        ours, theirs = forgetful(story), quick(story)
        assert np.array_equal(ours.tensor, theirs.tensor)
        assert annotations(ours) == annotations(theirs)


@given(st.integers(0, 140), st.integers(1, 70), st.integers(1, 3), st.sampled_from([1, 3]))
def test_the_fused_layer_is_a_maxout_and_a_layer_norm_at_any_size(rows, width, pieces, window):
    random = np.random.default_rng(rows)
    inputs, weights, biases, gains, shifts = (
        random.normal(size=shape).astype(np.float32)
        for shape in ((rows + window - 1, width), (window * width, pieces * width), (pieces, width), width, width)
    )
    out = np.ones((rows, width), np.float32)
    add_maxout(inputs, panels_of(weights), biases, gains, shifts, out)
    windows = np.hstack([inputs[step : step + rows] for step in range(window)]).astype(float)
    best = ((windows @ weights).reshape(rows, pieces, width) + biases).max(axis=1)
    normal = (best - best.mean(axis=1, keepdims=True)) / np.sqrt(best.var(axis=1, keepdims=True) + 1e-8)
    np.testing.assert_allclose(out, 1 + normal * gains + shifts, atol=2e-3)
