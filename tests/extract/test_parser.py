import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from kbuild.errors import UsageError
from kbuild.extract.text import extract_texts, parser
from kbuild.extract.text.parser import load_parser, parse, parse_tokenised
from kbuild.runtime.models import model_folder

STORY = "Harbour news\n\nAda Byrne founded Acme Corp in Lyon. She sold it.\n\nThe ferry was late"
PIECES = [
    "Ada",
    "Byrne",
    "Mr.",
    "Acme",
    "Corp",
    "of",
    "and",
    "the",
    "company",
    "said",
    "she",
    "its",
    "they",
    "US",
    "IMF",
]
PIECES += [
    "'s",
    '"',
    "(",
    ")",
    "-",
    ",",
    ".",
    "\n\n",
    "11",
    "<",
    ">",
    "&",
    "President",
    "known as",
    "ferries",
    "é",
    "☃",
]
TEXTS = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", ""])), max_size=40).map(
    lambda pieces: "".join(word + gap for word, gap in pieces).strip()
)


@pytest.fixture(scope="module")
def nlp():
    return load_parser(model_folder())


def test_sentences_know_their_paragraphs(nlp):
    [findings] = extract_texts(nlp, [STORY])
    assert [(STORY[s.start : s.end], s.paragraph) for s in findings.sentences] == [
        ("Harbour news", 0),
        ("Ada Byrne founded Acme Corp in Lyon.", 1),
        ("She sold it.", 1),
        ("The ferry was late", 2),
    ]


@pytest.mark.parametrize("text", [STORY, "The ferry was late. " * 9, "ferry " * 40, "x" * 200])
def test_a_long_text_is_parsed_in_pieces_and_put_together(nlp, monkeypatch, text):
    monkeypatch.setattr(parser, "_PIECE_CHARACTERS", 60)
    [doc] = parse(nlp, [text])
    assert doc.text == text
    assert not any("\n" in sentence.text.strip() for sentence in doc.sents)


def test_the_sections_of_a_book_join_up(nlp, monkeypatch):
    book = "Ada Byrne founded Acme Corp. She owns Beta Ltd.\n\nTom Quill founded Gamma Inc. He owns Delta Corp."
    [whole] = extract_texts(nlp, [book])
    monkeypatch.setattr("kbuild.extract.text._SECTION_CHARACTERS", 60)
    [joined] = extract_texts(nlp, [book])
    assert (joined.sentences, joined.mentions) == (whole.sentences, whole.mentions)
    assert [(s.sentence, s.subject, s.object) for s in joined.statements] == [
        (0, 0, 1),
        (1, 2, 3),
        (2, 4, 5),
        (3, 6, 7),
    ]


@pytest.mark.parametrize("sequel", ["", " The ferry was late.", " Tom Quill left Lyon."])
def test_a_legal_suffix_that_ends_a_sentence_stays_a_noun(nlp, sequel):
    [doc] = parse(nlp, ["Ada Byrne founded Acme Corp." + sequel])
    assert doc[4].dep_ == "dobj"


def test_no_sentence_ends_in_the_middle_of_a_name(nlp):
    [doc] = parse(nlp, ["Ada Byrne\n\nAda Mae Byrne (born 1970) is a pilot and I think we won but I was late [3]"])
    assert len(list(doc.sents)) == 2


def test_other_languages_are_not_parsed(nlp):
    german, english = extract_texts(nlp, ["Die Fähre hat den Hafen eine Stunde zu spät verlassen.", STORY])
    assert (german.language, german.sentences) == ("de", [])
    assert english == extract_texts(nlp, [STORY])[0]


def test_a_tokenised_line_is_one_sentence(nlp):
    doc, empty = parse_tokenised(nlp, ["Ada left . Acme 's ferry sank .", ""])
    assert [[token.text for token in sentence] for sentence in doc.sents] == [
        ["Ada", "left", ".", "Acme", "'s", "ferry", "sank", "."]
    ]
    assert len(empty) == 0


def test_a_pipeline_that_cannot_parse_is_refused(tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(UsageError, match="does not parse English"):
        load_parser(tmp_path)


@settings(max_examples=300)
@given(TEXTS)
def test_mentions_are_ordered_spans_of_their_sentences(nlp, text):
    [findings] = extract_texts(nlp, [text])
    reached = 0
    for mention in findings.mentions:
        sentence = findings.sentences[mention.sentence]
        assert max(reached, sentence.start) <= mention.start < mention.end <= sentence.end
        assert text[mention.start : mention.end] == mention.surface
        assert "\n" not in mention.surface
        if mention.anaphor:
            antecedent = findings.mentions[mention.antecedent]
            assert (antecedent.form, antecedent.anaphor) == (mention.form, False)
        reached = mention.end
