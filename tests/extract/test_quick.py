from itertools import pairwise

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from kbuild.extract import quick
from kbuild.extract.quick import extract_quickly, extract_words
from kbuild.records.mentions import TERM
from kbuild.records.plurals import singular


def forms(text):
    return [mention.form for mention in extract_quickly([text])[0].mentions]


def test_sentences_and_paragraphs():
    text = 'Harbour news\n\nDr. Lund left the U.S. ferry at 9.30 today. "It was late!" She walked home.'
    found = [(text[one.start : one.end], one.paragraph) for one in extract_quickly([text])[0].sentences]
    assert found == [
        ("Harbour news", 0),
        ("Dr. Lund left the U.S. ferry at 9.30 today.", 1),
        ('"It was late!"', 1),
        ("She walked home.", 1),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Bank of Norway quickly raised its interest rates on Monday.", ["Bank of Norway", "interest rate"]),
        ("They will ship a large container to the harbour.", ["container", "harbour"]),
        ("The firm owns a mill that is worth 5 mln dlrs.", ["firm", "mill"]),
        ("Copper prices fell, said President Ada Lund.", ["copper price", "Ada Lund"]),
        ("Acme plans to buy (long-term bonds).", ["Acme", "long-term bond"]),
        ("It is the Canadian railway, at https://example.org/trains now.", ["railway"]),
        ("The mill was sold.\n\nNet 12 vs 14\n\nNewswire", ["mill"]),
        ("", []),
    ],
)
def test_english_terms(text, expected):
    assert forms(text) == expected


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        (
            "Gestern kaufte die Stadt eine neue Fähre, weil die Brücke gesperrt ist.",
            {"Stadt", "Fähre"},
            {"kaufte", "Gestern"},
        ),
        (
            "La ville achète un bateau parce que l'usine ferme le pont pendant les travaux.",
            {"bateau", "usine"},
            {"achète"},
        ),
        ("Город купил новый паром, потому что мост был закрыт на ремонт.", {"паром", "мост"}, {"потому"}),
        ("港口的渡轮和铁路的桥梁都是政府的，我们也在等渡轮。", {"港口", "渡轮"}, {"的"}),
        ("新しいフェリーは来年から東京と大阪の間を走ることになりました。", {"フェリー", "東京"}, {"から"}),
    ],
)
def test_other_languages(text, wanted, unwanted):
    assert wanted <= set(forms(text))
    assert not unwanted & set(forms(text))


def test_all_words_on_request():
    found = extract_words(["The old ferries sailed to Oslo."])[0]
    assert [mention.form for mention in found.mentions] == ["old", "ferry", "sailed", "oslo"]


def test_singulars():
    plurals = ["boxes", "cities", "ties", "houses", "gases", "movies", "women", "glass", "physics", "news"]
    expected = ["box", "city", "tie", "house", "gas", "movie", "woman", "glass", "physics", "news"]
    assert [singular(word) for word in plurals] == expected


pieces = st.sampled_from(
    ["the ", "Acme ", "mills", "big ", " ", ".", ",", "\n\n", "-", "5 ", "of ", ")", "港口", "to "]
)


@seed(1)
@settings(max_examples=150, deadline=None)
@given(
    st.lists(pieces | st.text(max_size=3), max_size=25).map("".join), st.sampled_from(["en", "de", "zh", "ja", "zz"])
)
def test_mentions_are_ordered_spans_inside_their_sentences(text, language):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(quick, "language_of", lambda _: language)
        found = extract_quickly([text])[0]
    for mention in found.mentions:
        sentence = found.sentences[mention.sentence]
        assert sentence.start <= mention.start < mention.end <= sentence.end
        assert (mention.surface, mention.kind) == (text[mention.start : mention.end], TERM)
    for spans in (found.mentions, found.sentences):
        assert all(one.end <= other.start for one, other in pairwise(spans))
