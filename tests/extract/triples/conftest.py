import pytest
from spacy.attrs import LOWER
from spacy.tokens import Doc
from spacy.vocab import Vocab

from kbuild.extract.text.statements import find_statements
from kbuild.records.mentions import TERM, Mention

POS = {"NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "MD": "AUX", "IN": "ADP", "PRP": "PRON", "DT": "DET", "JJ": "ADJ"}
POS |= {"RB": "ADV", "CD": "NUM", "WP": "PRON", ",": "PUNCT", ".": "PUNCT"}
LEMMAS = {"bought": "buy", "buying": "buy", "sold": "sell", "said": "say", "denied": "deny", "is": "be", "was": "be"}
LEMMAS |= {"wants": "want", "agreed": "agree", "left": "leave", "took": "take", "accused": "accuse", "lowers": "lower"}
LEMMAS |= {"founded": "found", "believes": "believe", "buys": "buy", "failed": "fail", "visiting": "visit"}
LEMMAS |= {"named": "name", "signed": "sign", "plays": "play", "holds": "hold", "based": "base", "selling": "sell"}
NAMES = {"Acme": "ORG", "Beta": "ORG", "Gamma": "ORG", "Ada": "PERSON", "Leeds": "GPE", "Lyon": "GPE", "France": "GPE"}
NAMES |= {"Byrne": "PERSON"}
KINDS = {"ORG": "organization", "PERSON": "person", "GPE": "place"}


def _parsed(text):
    """Each token is `word/TAG/dependency/position of its head`."""
    words, tags, deps, heads = zip(*(token.split("/") for token in text.split()), strict=True)
    labels = [NAMES.get(word) or ("DATE" if word == "1999" else None) for word in words]
    return Doc(
        Vocab(lex_attr_getters={LOWER: str.lower}),
        words=list(words),
        tags=list(tags),
        pos=[POS.get(tag) or POS.get(tag[:2], "X") for tag in tags],
        lemmas=[LEMMAS.get(word, word) for word in words],
        deps=list(deps),
        heads=list(map(int, heads)),
        ents=[f"B-{label}" if label else "O" for label in labels],
    )


def _mentions(doc):
    return [
        Mention(
            start=token.idx,
            end=token.idx + len(token),
            sentence=number,
            surface=token.text,
            form=token.text,
            kind=KINDS.get(token.ent_type_, TERM),
        )
        for number, sentence in enumerate(doc.sents)
        for token in sentence
        if token.pos_ in ("PROPN", "NOUN")
    ]


@pytest.fixture(scope="session")
def parsed():
    return _parsed


@pytest.fixture(scope="session")
def analysed():
    """The mentions and statements of a hand-built parse, in which each noun is a mention."""

    def analyse(text):
        doc = _parsed(text)
        mentions = _mentions(doc)
        return mentions, find_statements(doc, mentions)

    return analyse
