import pytest
from spacy.tokens import Doc
from spacy.vocab import Vocab

from kbuild.extract.text.mentions import find_mentions

POS = {"NNP": "PROPN", "NN": "NOUN", "NNS": "NOUN", "VB": "VERB", "JJ": "ADJ", "CD": "NUM", "PRP": "PRON", "IN": "ADP"}


def parsed(*sentences):
    """A token is `word/TAG/dependency/head`, then `/LABEL` if the recogniser found it. Heads count in the sentence."""
    tokens, heads = [], []
    for sentence in sentences:
        fields = [[*token.split("/"), ""] for token in sentence.split()]
        heads += [len(tokens) + int(token[3]) for token in fields]
        tokens += fields
    words, tags, deps, _, labels = zip(*(token[:5] for token in tokens), strict=True)
    previous = ["", *labels[:-1]]
    return Doc(
        Vocab(),
        words=list(words),
        spaces=[word != '"' for word in words],
        tags=list(tags),
        pos=[POS.get(tag, "PUNCT") for tag in tags],
        lemmas=[{"said": "say", "is": "be"}.get(word, word.removesuffix("s")) for word in words],
        deps=list(deps),
        heads=heads,
        ents=[f"{'BI'[label == last]}-{label}" if label else "O" for label, last in zip(labels, previous, strict=True)],
    )


def does(name, label=""):
    """The sentence "NAME left ."."""
    *modifiers, head = name.split()
    last = len(modifiers)
    tokens = [f"{word}/NNP/compound/{last}/{label}" for word in modifiers]
    return " ".join([*tokens, f"{head}/NNP/nsubj/{last + 1}/{label} left/VB/ROOT/{last + 1} ././punct/{last + 1}"])


def forms(*sentences):
    return [mention.form for mention in find_mentions(parsed(*sentences))]


def anaphors(*sentences):
    return {mention.surface: mention.form for mention in find_mentions(parsed(*sentences)) if mention.anaphor}


@pytest.mark.parametrize(
    ("full", "short", "label"),
    [
        ("Ada Byrne", "Byrne", "PERSON"),
        ("Ada Byrne", "Ms Byrne", "PERSON"),
        ("Ada Byrne", "Ada", "PERSON"),
        ("Ada Mae Byrne", "Ada Byrne", "PERSON"),
        ("Acme Corp", "ACME", "ORG"),
        ("Acme Marine Engines Ltd", "Acme", "ORG"),
        ("Northern Ferry Board", "NFB", "ORG"),
        ("Northern Ferry Board", "NF Board", "ORG"),
        ("Thomas Byrne", "Tom Byrne", "PERSON"),
        ("Ada Mae Byrne", "A. M. Byrne", "PERSON"),
        ("Ada Mae Byrne", "Mae Byrne", "PERSON"),
        ("Ada Ruiz Soler", "Ruiz", "PERSON"),
        ("Wen Jiali", "Mr Wen", "PERSON"),
        ("Lorn University", "Lorn", "ORG"),
        ("Mount Lorn", "Lorn", "LOC"),
        ("FerryWatch", "FW", "ORG"),
    ],
)
def test_a_short_name_takes_the_full_one(full, short, label):
    assert forms(does(full, label), does(short, label)) == [full, full]


@pytest.mark.parametrize(
    ("one", "other", "label"),
    [
        ("Ada Byrne", "Tom Byrne", "PERSON"),
        ("Acme Marine Ltd", "Acme Corp", "ORG"),
        ("Texas Corp", "Texas", "ORG"),
        ("Japan Ferries Ltd", "Japan", "ORG"),
        ("Lake Michigan", "Michigan", "LOC"),
        ("Mexico City", "Mexico", "GPE"),
        ("Daniela Byrne", "Dan Byrne", "PERSON"),
        ("Prime Cargo", "PC", "ORG"),
    ],
)
def test_different_names_stay_apart(one, other, label):
    assert forms(does(one, label), does(other, label)) == [one, other]


def test_a_parent_company_is_not_its_subsidiary():
    sentences = does("Tom", "PERSON"), does("Acme", "ORG"), does("Acme Insurance", "ORG"), does("Acme", "ORG")
    assert forms(*sentences)[1:] == ["Acme", "Acme Insurance", "Acme"]


def test_a_title_chooses_between_people_of_one_surname():
    people = does("Tom Byrne", "PERSON"), does("Ada Byrne", "PERSON")
    assert forms(*people, does("Mrs Byrne"), does("Mr Byrne"))[2:] == ["Ada Byrne", "Tom Byrne"]


def test_an_office_is_cut_out_of_a_name():
    sentence = (
        "Acme/NNP/compound/2/ORG Vice/NNP/compound/2 President/NNP/compound/4 "
        "Ada/NNP/compound/4/PERSON Byrne/NNP/ROOT/4/PERSON"
    )
    assert [(mention.form, mention.kind) for mention in find_mentions(parsed(sentence))] == [
        ("Acme", "organization"),
        ("vice president", "term"),
        ("Ada Byrne", "person"),
    ]


def test_a_number_belongs_to_its_name():
    sentence = "Kestrel/NNP/nsubj/2/PRODUCT {}/CD/nummod/0 flew/VB/ROOT/2 ././punct/2"
    assert forms(sentence.format(2), sentence.format(3)) == ["Kestrel 2", "Kestrel 3"]


def test_partial_names_are_marked():
    mentions = find_mentions(parsed(does("Ada", "PERSON"), does("Mr Quill")))
    assert [mention.partial for mention in mentions] == ["first", "last"]


def test_a_term_keeps_only_the_adjectives_that_classify():
    assert forms("large/JJ/amod/3 tidal/JJ/amod/3 power/NN/compound/3 stations/NNS/ROOT/3") == ["tidal power station"]


def test_a_table_row_has_no_mentions():
    assert forms("Takings/NNP/ROOT/0/ORG 12/CD/nummod/2 crowns/NNS/appos/0 vs/IN/prep/0 9/CD/pobj/3") == []


def test_pronouns_agree_in_gender():
    met = "Ada/NNP/nsubj/1/PERSON met/VB/ROOT/1 Tom/NNP/dobj/1/PERSON ././punct/1"
    thanked = "He/PRP/nsubj/1 thanked/VB/ROOT/1 her/PRP/dobj/1"
    assert anaphors(met, thanked) == {"He": "Tom", "her": "Ada"}


def test_an_object_pronoun_is_not_its_own_subject():
    thanked = "Tom/NNP/nsubj/1/PERSON thanked/VB/ROOT/1 {}/PRP/dobj/1"
    assert anaphors(does("Paul", "PERSON"), thanked.format("him")) == {"him": "Paul"}
    assert anaphors(does("Paul", "PERSON"), thanked.format("himself")) == {"himself": "Tom"}


def test_a_speaker_is_not_the_he_of_the_quotation():
    quotation = 'Tom/NNP/nsubj/1/PERSON said/VB/ROOT/1 "/./punct/4 he/PRP/nsubj/4 lied/VB/ccomp/1'
    assert anaphors(does("Paul", "PERSON"), quotation) == {"he": "Paul"}


def test_an_empty_it_stays_unresolved():
    empty = "It/PRP/nsubj/1 is/VB/ROOT/1 hard/JJ/acomp/1 to/TO/aux/4 say/VB/xcomp/1"
    assert anaphors(does("Acme Corp"), empty) == {}
    assert anaphors(does("Acme Corp"), "It/PRP/nsubj/1 grew/VB/ROOT/1") == {"It": "Acme Corp"}


def test_the_company_needs_one_clear_company():
    grew = "The/DT/det/1 company/NN/nsubj/2 grew/VB/ROOT/2"
    both = (
        "Acme/NNP/compound/1 Corp/NNP/nsubj/5 and/CC/cc/1 Beta/NNP/compound/4 Ltd/NNP/conj/1 left/VB/ROOT/5 ././punct/5"
    )
    assert anaphors(does("Acme Corp"), grew) == {"The company": "Acme Corp"}
    assert anaphors(does("Ferry Commission", "ORG"), grew) == {}
    assert anaphors(both, grew) == {}
