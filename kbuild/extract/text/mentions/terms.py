"""Terms: a noun with the nouns and classifying adjectives before it."""

import re

from kbuild.extract.text.mentions.capitals import VALUE_LABELS, is_symbol
from kbuild.extract.text.mentions.gazetteer import DEMONYMS
from kbuild.extract.text.mentions.lexicon import HONORIFICS, PASSING_ADJECTIVES, SET_PHRASES, TITLES, VERBS
from kbuild.extract.text.mentions.phrases import Entity, Phrase, Words
from kbuild.records.mentions import HEAD, TERM, word_set
from kbuild.records.spelling import is_coined
from kbuild.records.wordlists import CALENDAR, UNITS

_MOST_WORDS = 4
_NAMED = word_set("class method function variable macro")  # "the FareTable class" is FareTable itself
_ACRONYM = re.compile("[A-Z]{2,4}s?")
_PHONETIC = re.compile("[\u0250-\u02af\u02c8\u02cc\u02d0]")  # the letters of a pronunciation guide
_MODIFIERS = frozenset({"compound", "amod", "nmod"})
# In the singular these would mean something else, or nothing.
_ALWAYS_PLURAL = word_set("""
    data media earnings savings goods arms customs futures securities proceeds headquarters means series species news
    politics economics physics mathematics athletics statistics electronics ethics graphics clothes premises
    telecommunications bacteria remains damages
""")


_PLURAL_IN_COMPOUNDS = word_set("sales rights relations affairs resources forces")
# Lemmatisers take these for Greek.
_SINGULARS = {"taxes": "tax", "bases": "base"}


def find_terms(words: Words, names: list[Phrase]) -> list[Phrase]:
    """The terms outside the names, in order. Equal terms have entities of their own: two "banks" may differ."""
    free = [
        label not in VALUE_LABELS and not words.in_listing[sentence] and word not in UNITS
        for label, sentence, word in zip(words.label, words.sentence, words.lower, strict=True)
    ]
    for name in names:
        free[name.start : name.end] = [False] * (name.end - name.start)
    ending_at = {name.end: name for name in names} if words.is_technical else {}
    terms = []
    start = len(free)
    for head in reversed(range(len(free))):
        if head < start and free[head] and _is_head(words, head):
            start = _term_start(words, free, head)
            form = _dictionary_form(words, start, head)
            entity = Entity(form, TERM)
            if (before := ending_at.get(start)) and _is_classifier(words, before, head):
                entity.form, entity.partial = f"{before.entity.form} {form}", HEAD
            terms.append(Phrase(start, head + 1, head, entity))
    return terms[::-1]


def _is_classifier(words: Words, name: Phrase, head: int) -> bool:
    """The "USB" of "USB cable" says what kind of cable it is."""
    is_attached = words.dep[name.head] in _MODIFIERS and name.end <= words.head[name.head] <= head
    is_plain = name.end - name.start == 1 and name.entity.form.isalnum() and is_coined(name.entity.form)
    return is_attached and is_plain and words.text[head].islower() and words.lemma[head] not in _NAMED


def _is_noun(words: Words, i: int) -> bool:
    pos, word = words.pos[i], words.lower[i]
    return (pos == "NOUN" or pos == "PROPN") and len(word) > 1 and word.isalnum() and word[0].isalpha()


def _is_head(words: Words, i: int) -> bool:
    if not _is_noun(words, i) or words.is_hyphen(i + 1) or words.lower[i] in CALENDAR or words.lower[i] in HONORIFICS:
        return False
    if is_symbol(words, i) or words.lower[i] in DEMONYMS or _PHONETIC.search(words.text[i]):
        return False
    if words.lower[i].removesuffix("s") in VERBS and words.tag[i - 1] == "NNS":
        return False  # "both periods exclude"
    # A capitalised word that is no name is a noun only as a title or at the start of a sentence.
    return words.pos[i] == "NOUN" or words.lower[i] in TITLES or not words.label[i]


def _term_start(words: Words, free: list[bool], head: int) -> int:
    first = words.sentences[words.sentence[head]].start
    start = head
    for _ in range(_MOST_WORDS):
        i = start - 1
        if i > first and words.is_hyphen(i) and free[i - 1] and words.text[i - 1].isalpha():
            start = i - 1
        elif i >= first and free[i] and _classifies(words, i, head):
            if words.is_hyphen(i - 1) and not (free[i - 2] and words.text[i - 2].isalpha()):
                break
            start = i
        else:
            break
    return start


def _classifies(words: Words, i: int, head: int) -> bool:
    word = words.lower[i]
    if words.dep[i] not in _MODIFIERS or not i < words.head[i] or word in CALENDAR or not word.isalpha():
        return False
    if word in PASSING_ADJECTIVES and not words.is_hyphen(i - 1):
        return f"{word} {words.lemma[i + 1].lower()}" in SET_PHRASES
    if words.tag[i] == "JJ":
        is_national = words.label[i] == "NORP" or word in DEMONYMS
        return not is_national and not word.endswith("ed") and words.child(i, "advmod") is None
    if words.tag[i] in ("VBG", "VBN"):
        return words.dep[i] == "compound"
    return _is_noun(words, i) and (words.head[i] <= head or words.head[i] == words.head[head])


def _dictionary_form(words: Words, start: int, head: int) -> str:
    noun = words.lower[head]
    is_set = noun in _ALWAYS_PLURAL or (noun in _PLURAL_IN_COMPOUNDS and start < head)
    if _ACRONYM.fullmatch(words.text[head]) and not words.text[head - 1].isupper():
        noun = words.text[head].removesuffix("s")
    elif words.tag[head] in ("NNS", "NNPS") and not is_set:
        noun = _SINGULARS.get(noun) or words.lemma[head].lower() or noun
    return "".join(words.lower[i] + " " * words.spaced[i] for i in range(start, head)) + noun
