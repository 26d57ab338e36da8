"""Two slips of the parser that show in its own output, and that a second parse can mend."""

import re

import numpy as np
from spacy.parts_of_speech import NOUN
from spacy.tokens import Doc, Span, Token

from kbuild.extract.text.mentions import lexicon
from kbuild.records.mentions import word_set

_SUFFIX = r"\b(?:Inc|Corp|Co|Ltd|Bros|Jr)\."
_OPENER = r"(?:The|A|An|It|Its|He|His|She|Her|They|Their|We|This|These|In|But|However)\b(?!\.)"
_SUFFIXES = re.compile(_SUFFIX)
# The tokeniser also keeps the stop after a last capital, as in "SoC.".
_CLOSING_SUFFIX = re.compile(rf"{_SUFFIX}(?=$|\n| {_OPENER})|\.(?<=[a-z\d][A-Z]\.)(?!\S)")
_FINITE = frozenset({"VBZ", "VBP", "VBD", "MD"})
_NOUN_OR_VERB = word_set("""
    access account address aid attack audit back ban benefit block border brand broadcast budget cause chair challenge
    charge charter check coach compress control cost count cover credit damage design display document drill drive
    export farm favour feature feed field file filter finance fish fuel fund grant guarantee guard guide handle harm
    harvest head heat host house import index influence issue launch lead lease license limit link list load log love
    mail manufacture map market match measure mill mine mix model monitor need nest offer order own pack package partner
    pilot plan plant power print process produce program pump purchase rank record refine release rent repair report
    request research return review route rule run sample schedule screen service shelter ship source sponsor stock
    store study supply support target tax test track trade train transfer transport trigger update use value visit
""")
_ONLY_VERBS = word_set("""
    acquires advises competes consists contributes depends develops distributes employs generates includes invests
    manages operates owns produces provides publishes relies requires sells specialises specializes
""")
# After a plural these are the verb themselves: "Oil exports rise."
_CHANGES = word_set("rise fall drop grow climb jump surge slump decline increase soar slide slow double resume")


def foreseen_stops(text: str) -> set[int]:
    """The offsets of the full stops that end both an abbreviation such as "Corp." and, plainly, a sentence."""
    return {found.end() - 1 for found in _CLOSING_SUFFIX.finditer(text)}


def missed_stops(doc: Doc, text: str) -> set[int]:
    """The same where the parser took the abbreviation for a mere full stop, or ran two sentences together."""
    abbreviations = (doc.char_span(*found.span()) for found in _SUFFIXES.finditer(text))
    return {
        span.end_char - 1
        for span in abbreviations
        if span and len(span) == 1 and (span[0].dep_ == "punct" or _parts_clauses(span[0]))
    }


def _parts_clauses(suffix: Token) -> bool:
    doc, sentence = suffix.doc, suffix.sent
    if not sentence.start < suffix.i < sentence.end - 1 or suffix.text == "Bros.":
        return False
    previous, following = suffix.nbor(-1), suffix.nbor()
    word = following.lower_.replace(".", "")
    if not following.text[0].isupper() or (previous.is_lower and previous.text != "and"):
        return False
    if word in lexicon.OFFICES or word in lexicon.OFFICE_MODIFIERS or lexicon.is_thing_word(word):
        return False
    before = [token for token in doc[sentence.start : suffix.i] if token.tag_ in _FINITE and token.is_lower]
    if not before or before[-1].lemma_ in lexicon.SPEECH_VERBS:
        return False
    return _has_finite_verb(doc[suffix.i + 1 : sentence.end])


def _has_finite_verb(span: Span) -> bool:
    return any(token.tag_ in _FINITE for token in span)


def missed_verbs(doc: Doc) -> set[int]:
    """The offsets of the verbs that were read as nouns, as in "Peru mines silver."."""
    offsets = set()
    for sentence in doc.sents:
        if sentence.root.pos_ in ("VERB", "AUX") or _has_main_verb(sentence):
            continue
        if sentence.text.rstrip().endswith("."):
            offsets.update([token.idx for token in sentence[1:-2] if _could_be_verb(token)][:1])
    # An array finds the few suspects faster than a loop over tokens.
    nouns = doc.to_array("POS") == NOUN
    wanted = np.array([doc.vocab.strings[dep] for dep in ("compound", "conj", "ROOT")], np.uint64)
    deps = (doc.to_array("DEP") == wanted[:, None]).any(axis=0)
    return offsets | {doc[i].idx for i in np.flatnonzero(nouns & deps).tolist() if _is_second_verb(doc[i])}


def _has_main_verb(sentence: Span) -> bool:
    return any(token.tag_ in _FINITE and token.dep_ not in ("relcl", "compound", "nsubj") for token in sentence)


def _is_third_person(word: str) -> bool:
    return word.endswith("s") and not _NOUN_OR_VERB.isdisjoint((word[:-1], word[:-2], word[:-3] + "y"))


def _could_be_verb(token: Token) -> bool:
    """Whether the word agrees with a noun before it, and has a complement after it."""
    subject, following = token.nbor(-1), token.nbor()
    if subject.pos_ not in ("NOUN", "PROPN") or following.lower_ in _CHANGES:
        return False
    if token.text in _NOUN_OR_VERB:
        return subject.tag_ == "NNS" and following.is_alpha and following.lower_ not in ("of", "and", "or", "for")
    has_object = following.pos_ in ("NOUN", "PROPN", "ADJ", "DET")
    return _is_third_person(token.text) and subject.tag_ != "NNS" and has_object


def _is_second_verb(token: Token) -> bool:
    """The "repairs" of "builds boats and repairs ferries", or a word that is never a noun."""
    if token.text in _ONLY_VERBS:
        return True
    if not 0 < token.i < len(token.doc) - 1:
        return False
    if token.dep_ == "conj" and token.head.tag_ == "VBP":
        return token.text in _NOUN_OR_VERB and _could_be_verb(token)
    if token.tag_ != "NNS" or token.dep_ != "compound" or token.nbor(-1).text != "and":
        return False
    return _is_third_person(token.text) and token.head.head.dep_ == "dobj" and token.head.head.head.tag_ == "VBZ"
