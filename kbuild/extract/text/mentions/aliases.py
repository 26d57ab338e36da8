"""Other names that a text itself gives: "Ada Byrne, known as Ada Quill", "Lorn (Gaelic: Latharna)"."""

import re
from collections import Counter
from collections.abc import Iterator

from kbuild.extract.text.mentions.gazetteer import DEMONYMS
from kbuild.extract.text.mentions.phrases import SUBJECTS, Entity, Phrase, Words
from kbuild.records.mentions import word_set
from kbuild.records.spelling import name_words
from kbuild.records.wordlists import PLACES

_LANGUAGE_LABELS = DEMONYMS | word_set("latin arabic hebrew persian hindi gaelic maori pinyin romanized")
_QUALIFIERS = word_set("also better best commonly often sometimes simply professionally popularly locally officially")
_CUE = re.compile(
    r"\b(?:(?:known|referred to|identified|styled)(?: \w+){0,3}? as(?: simply)?"
    r"|(?:known|better known) (?:by|under) \w+ (?:\w+ )?(?:name|pseudonym|nickname)"
    r"|(?:also|sometimes|often|commonly) (?:called|spelled|spelt)|nicknamed|born|née|aka|a\.k\.a\.|officially)"
    r"(?: [\"“'‘])?(?: the)?$"
)
_CUE_ENDS = word_set("as simply name pseudonym nickname called spelled spelt nicknamed born née aka a.k.a. officially")
_MOST_USES = 3
_LONGEST_CUE, _LONGEST_ASIDE = 8, 60  # tokens


def follow_stated_aliases(words: Words, names: list[Phrase]) -> None:
    """Give a bearer and its aliases the entity that the text uses most."""
    uses = Counter(name.entity for name in names)
    replaced: dict[Entity, Entity] = {}

    def current(entity: Entity) -> Entity:
        while entity in replaced:
            entity = replaced[entity]
        return entity

    for bearer, alias in (*_glosses(words, names), *_announced(words, names)):
        kept, dropped = current(bearer.entity), current(alias.entity)
        is_other_kind = kept.sure and dropped.sure and (kept.kind == "person") != (dropped.kind == "person")
        # A writer settles on one name. Two that are both in steady use mean that the sentence was misread.
        is_misread = is_other_kind or min(uses[kept], uses[dropped]) > _MOST_USES
        if kept is dropped or is_misread or " ".join(name_words(dropped.form)) in PLACES:
            continue
        if uses[dropped] > 2 * uses[kept]:
            kept, dropped = dropped, kept
        if dropped.sure and not kept.sure:
            kept.kind, kept.sure = dropped.kind, True
        kept.gender, kept.nouns = kept.gender or dropped.gender, kept.nouns | dropped.nouns
        replaced[dropped] = kept
    for name in names:
        name.entity = current(name.entity)


def _aside(words: Words, name: Phrase) -> range:
    """The tokens in the brackets after a name and its honours."""
    start = name.end
    while words.at(start).isalpha() and words.text[start].isupper() and start < name.end + 3:
        start += 1
    if words.at(start) != "(":
        return range(0)
    return range(start + 1, next((i for i in range(start, start + _LONGEST_ASIDE) if words.at(i) == ")"), start))


def _glosses(words: Words, names: list[Phrase]) -> Iterator[tuple[Phrase, Phrase]]:
    """A name and the same in another language."""
    starting_at = {name.start: name for name in names}
    for name in names:
        aside = _aside(words, name)
        for gloss in (starting_at[i] for i in aside if i in starting_at):
            is_labelled = words.at(gloss.start - 1) == ":" and words.at(gloss.start - 2) in _LANGUAGE_LABELS
            rest = words.lower[gloss.end : aside.stop]
            is_placed = (
                gloss.start == aside.start and rest[:1] == ["in"] and rest[-1] in _LANGUAGE_LABELS | {"language"}
            )
            if is_labelled or is_placed:
                yield name, gloss


def _announced(words: Words, names: list[Phrase]) -> Iterator[tuple[Phrase, Phrase]]:
    """A name and what follows "known as" or the like."""
    headed_by = {name.head: name for name in names}
    ending_at = {name.end: name for name in names} | {
        aside.stop + 1: name for name in names if (aside := _aside(words, name))
    }
    bearers: dict[int, Phrase] = {}  # by the end of the alias
    for alias in names:
        bearer = None
        if words.at(alias.start - 1) == "or":
            bearer = bearers.get(alias.start - 1)
        elif (cue := _cue_before(words, alias)) is not None:
            before = cue - 2 if words.at(cue - 2) == "self" else cue
            while words.at(before - 1) in _QUALIFIERS or words.at(before - 1) in (",", "("):
                before -= 1
            described = _said_of(words, cue)
            bearer = headed_by.get(described)
            if bearer and words.dep[bearer.head] == "pobj" and words.at(alias.start - 1) == "the":
                continue  # in "a plan for Lorn known as the Charter", the parser's choice of bearer is a guess
            nearest = ending_at.get(before)
            if nearest and (
                words.dep[nearest.head] != "pobj" or (described < 0 and words.at(nearest.start - 1) != "of")
            ):
                bearer = nearest
        # Of "Ada and Tom, known as Al and Tee" it is not plain who is who.
        if bearer and not (words.dep[bearer.head] == "conj" and words.at(alias.end) in ("and", "&")):
            bearers[alias.end] = bearer
            yield bearer, alias


def _cue_before(words: Words, alias: Phrase) -> int | None:
    first = max(alias.start - _LONGEST_CUE, words.sentences[words.sentence[alias.start]].start)
    before = words.lower[first : alias.start]
    # "Known as Acme's founder" and "known as the Acme lawyer" give no name.
    if _CUE_ENDS.isdisjoint(before[-3:]) or words.dep[alias.head] in ("poss", "compound", "nmod"):
        return None
    found = _CUE.search(" ".join(before))
    if not found:
        return None
    cue = alias.start - len(found[0].split())
    return None if words.is_hyphen(cue - 1) and words.at(cue - 2) != "self" else cue  # "Leeds-born Ada Byrne"


def _said_of(words: Words, cue: int) -> int:
    """The head of the phrase that a participle describes, or -1."""
    verb = cue + (words.lower[cue] in _QUALIFIERS)
    if words.dep[verb] in ("acl", "relcl"):
        return words.head[verb]
    subject = words.child(verb, "nsubjpass")
    if subject is None and words.dep[verb] == "advcl":
        subject = words.child(words.head[verb], *SUBJECTS)
    return -1 if subject is None else subject
