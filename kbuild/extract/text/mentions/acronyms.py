"""Acronyms, and the names and terms of the same text that they stand for."""

import re
from collections import defaultdict

from kbuild.extract.text.mentions.lexicon import INSTITUTION_NOUNS
from kbuild.extract.text.mentions.phrases import Entity, Phrase, Spelling, Words
from kbuild.records.mentions import INITIALS, TERM, word_set
from kbuild.records.spelling import acronyms_of, name_words
from kbuild.records.wordlists import PLACES

# These have their everyday meaning unless the text gives another.
_EVERYDAY = word_set("pc tv cd dvd dj mp pm pr it ceo gdp dna")
_CAMEL_CASE = re.compile("(?<=[a-z])(?=[A-Z])")


def expand_acronyms(words: Words, spellings: list[Spelling], terms: list[Phrase]) -> None:
    acronyms = [
        spelling
        for spelling in spellings
        if len(spelling.parts) == 1 and not spelling.incorporated and sum(map(str.isupper, spelling.entity.form)) > 1
    ]
    if not acronyms:
        return
    expansions: dict[str, dict[str, Phrase]] = defaultdict(dict)
    ending_at = {phrase.end: phrase for spelling in spellings for phrase in spelling.phrases}
    for phrase in (*ending_at.values(), *terms):
        written = words.written(phrase.start, phrase.end)
        if phrase.end - phrase.start == 1:
            written = _CAMEL_CASE.sub(" ", written)
        if " " in written or "-" in written:
            for acronym in acronyms_of(name_words(written)):
                expansions[acronym].setdefault(phrase.entity.form, phrase)
    for spelling in acronyms:
        letters = spelling.parts[0]
        entity = _defined(words, spelling, ending_at)
        if not entity and letters not in PLACES:
            found = [phrase.entity for phrase in expansions[letters].values() if _could_expand(words, phrase, spelling)]
            entity = found[0] if len(found) == 1 else None
        if not entity and letters in _EVERYDAY:
            entity = Entity(letters.upper(), TERM)
        if not entity and not spelling.entity.partial and _is_trade_name(words, spelling):
            spelling.entity.partial = INITIALS
        for phrase in spelling.phrases:
            phrase.entity = entity or phrase.entity


def _is_trade_name(words: Words, acronym: Spelling) -> bool:
    """Three initials without an article, as in "ABC said". Those of a board or committee would have one."""
    nouns = [name for name in acronym.phrases if words.dep[name.head] in ("nsubj", "dobj", "pobj", "conj", "poss")]
    is_bare = all(words.at(name.start - 1) != "the" and words.child(name.head, "det") is None for name in nouns)
    return len(acronym.entity.form) == 3 and bool(nouns) and is_bare


def _could_expand(words: Words, full: Phrase, acronym: Spelling) -> bool:
    """Whether a name with the right initials is meant, where the text does not say so."""
    kind, comes_first = full.entity.kind, full.start < acronym.first
    if words.is_technical:  # it has so many acronyms and terms that some match by chance
        is_near = any(abs(words.sentence[name.start] - words.sentence[full.start]) < 2 for name in acronym.phrases)
        if not is_near and (kind == TERM or len(acronym.parts[0]) == 2):
            return False
    if len(acronym.parts[0]) == 2:  # two letters often match by chance
        if acronym.parts[0] in _EVERYDAY:
            return False
        is_known = full.entity.form.lower() in PLACES
        return kind not in ("person", TERM) and (comes_first or is_known or len(acronym.phrases) > 2)
    if words.lower[full.end - 1] in INSTITUTION_NOUNS and not comes_first and _is_trade_name(words, acronym):
        return (
            "." not in words.text[acronym.first : words.sentences[words.sentence[acronym.first]].stop]
        )  # headlines drop the article
    return not (kind == "person" and full.entity.sure)


def _defined(words: Words, acronym: Spelling, ending_at: dict[int, Phrase]) -> Entity | None:
    """The entity after which the acronym stands in brackets."""
    letters = acronym.parts[0]
    for phrase in acronym.phrases:
        bracket = phrase.start - 1
        if words.at(bracket) != "(" or words.at(phrase.end) != ")":
            continue
        if name := ending_at.get(bracket):
            spelt = iter("".join(name_words(words.written(name.start, name.end))))
            if name.end - name.start > 1 and all(letter in spelt for letter in letters):
                return name.entity
        for start in range(bracket - 2, max(bracket - 2 * len(letters), 0) - 1, -1):
            expansion = " ".join(words.written(start, bracket).split())
            if (
                words.text[start].isalpha()
                and words.pos[start] not in ("CCONJ", "ADP", "DET")
                and words.text[bracket - 1].isalpha()
                and letters in acronyms_of(name_words(expansion))
            ):
                if words.text[phrase.start].endswith("s") and words.tag[bracket - 1] in ("NNS", "NNPS"):
                    expansion = expansion.removesuffix(words.text[bracket - 1]) + words.lemma[bracket - 1]
                return Entity(expansion, TERM if words.text[bracket - 1].islower() else "other")
    return None
