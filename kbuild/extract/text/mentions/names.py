"""Names and their kinds. The recogniser proposes; capitals, titles and word lists correct it."""

import re
from collections.abc import Iterator

from kbuild.extract.text.mentions import lexicon
from kbuild.extract.text.mentions.capitals import NAME_LABELS, mark_name_words
from kbuild.extract.text.mentions.gazetteer import DEMONYMS, FEMALE_NAMES, FIRST_NAMES, MALE_NAMES
from kbuild.extract.text.mentions.kinds import is_located, stated_kind, technical_kind
from kbuild.extract.text.mentions.phrases import Entity, Phrase, Words
from kbuild.extract.text.mentions.runs import JOINING_WORDS, MOST_WORDS, find_runs
from kbuild.records.spelling import is_incorporated, name_words, singular_acronym
from kbuild.records.wordlists import CALENDAR, LEGAL_SUFFIXES, PLACES, UNITS

_CROSS_REFERENCE = re.compile(
    r"(?:Section|Chapter|Appendix|Part|Table|Figure|Fig\.|Listing|Example|Equation|Step)s? [A-Z]?[\d.]*\d|[A-Z]\.\d"
)
_PLACED = ("pobj", "compound", "conj", "appos")  # "in Charlotte"


def find_names(words: Words) -> list[Phrase]:
    """The names in order, each with an entity of its own."""
    marks = mark_name_words(words)
    names = [
        _name(words, start, end, title)
        for sentence in words.sentences
        for run in find_runs(words, marks, sentence)
        for start, end, title in _split_at_title(words, *run)
        if _is_name(words, start, end) and not _is_cited(words, start)
    ]
    # The row labels of a table, and the words of a log, look like names.
    in_prose = {name.entity.form for name in names if not words.in_listing[words.sentence[name.start]]}
    return [name for name in names if name.entity.form in in_prose or _is_unmistakable(name.entity.form)]


def _is_cited(words: Words, start: int) -> bool:
    """In «the name "Acme" is Greek», the word is meant and not its bearer."""
    return words.at(start - 1) in ('"', "“") and words.at(start - 2) in ("name", "pseudonym", "word", "surname")


def _is_unmistakable(form: str) -> bool:
    parts = name_words(form)
    return is_incorporated(parts) or " ".join(parts) in PLACES or (len(parts) > 1 and parts[0] in FIRST_NAMES)


def _is_rank(words: Words, i: int, end: int) -> bool:
    if words.lower[i] not in lexicon.RANKS or i + 1 == end:
        return False
    return words.lower[i + 1] in FIRST_NAMES or words.label[i + 1] == "PERSON"


def _is_occupation(words: Words, i: int, end: int) -> bool:
    word = words.lower[i]
    is_person = words.label[i + 1] == "PERSON"
    if word in lexicon.OCCUPATIONS:
        return is_person or end - i > 2
    return is_person and end - i > 2 and word.removesuffix("s") in lexicon.OCCUPATIONS


def _split_at_title(words: Words, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    """From "Acme Vice President Ada Byrne" come "Acme", and "Ada Byrne" with the title "president"."""
    last = words.bare(end - 1)
    is_thing = lexicon.is_thing_word(last)
    titles = [i for i in range(start, end) if words.bare(i) in lexicon.TITLES or _is_rank(words, i, end)]
    titles = titles or [i for i in range(start, end - 1) if _is_occupation(words, i, end)]
    # A surname may be a title as well: "Mr King", "Ada Bishop".
    if titles and titles[-1] == end - 1 > start and (end - 2 in titles or words.lower[end - 2] in FIRST_NAMES):
        is_surname = words.bare(end - 2) in lexicon.HONORIFICS or end - 2 not in titles
        titles = titles[:-1] if is_surname else titles
    if not titles or (is_thing and words.bare(titles[-1]) not in lexicon.HONORIFICS):
        yield start, end, ""
        return
    office, name = titles[0], titles[-1] + 1
    if name == end and last not in lexicon.OFFICES and office > start:
        yield start, end, ""
        return
    while office > start and (words.lower[office - 1] in lexicon.OFFICE_MODIFIERS or words.text[office - 1] == "-"):
        office -= 1
    while office > start and words.lower[office - 1] in JOINING_WORDS and words.lower[office - 1] != ".":
        office -= 1
    if office > start and words.label[start] in NAME_LABELS:
        yield start, office, ""
    while name < end and (words.lower[name] in JOINING_WORDS or words.lower[name] in ("-", "general", "elect")):
        name += 1
    if name < end:
        yield name, end, "" if words.lower[name - 1] in ("of", "for", "the", "and") else words.bare(titles[-1])


def _is_name(words: Words, start: int, end: int) -> bool:
    last, word = end - 1, words.bare(end - 1)
    if end - start == 2 and word in LEGAL_SUFFIXES and words.lower[start] in lexicon.TRADE_WORDS:
        return False  # the tail of a longer name
    if words.is_hyphen(start - 1) and len(words.text[start - 2]) == 1:
        return False
    if end - start > MOST_WORDS or sum(map(str.isalnum, words.written(start, end))) < 2:
        return False
    if end - start == 1 and not words.label[start] and _is_verb(words, start):
        return False
    if words.is_technical and _CROSS_REFERENCE.match(words.written(start, end)):
        return False
    if word in UNITS and (end - start == 1 or "." in words.text[start]):
        return False
    if word in DEMONYMS and (
        end - start == 1 or words.label[last] == "NORP" or words.lower[start] in lexicon.PLACE_WORDS
    ):
        return words.label[last] == "LANGUAGE" and words.pos[last] == "PROPN"
    # "Buddhist" in "Buddhist temple" names nothing; "the Buddhists" does.
    if words.pos[last] == "ADJ" or (words.label[last] == "NORP" and words.dep[last] in ("amod", "acomp", "nmod")):
        return words.label[last] in ("ORG", "PERSON", "GPE", "EVENT") or word in PLACES
    if word in lexicon.OCCUPATIONS and words.dep[last] in ("compound", "nmod"):
        return end - start > 1
    return end - start > 1 or not (word in LEGAL_SUFFIXES or word in CALENDAR or word in lexicon.POST_NOMINALS)


def _is_verb(words: Words, i: int) -> bool:
    """One with a stray capital, as after "S.A."."""
    is_listed = words.lower[i].removesuffix("s") in lexicon.VERBS and words.lower[i] not in ("fed", "rose", "drew")
    return words.text[i].istitle() and (is_listed or words.pos[i] == "VERB") and words.at(i - 1) != "the"


def _name(words: Words, start: int, end: int, title: str) -> Phrase:
    form = singular_acronym(words.written(start, end))
    if words.lower[end - 1].removesuffix(".") in LEGAL_SUFFIXES:
        form = form.removesuffix(".")
    parts = name_words(form)
    head = words.head_of(start, end)
    kind = NAME_LABELS.get(words.label[end - 1] or words.label[start], "other")
    if title:
        kind = "person"
    elif " ".join(parts) in PLACES:
        kind = "place"
    elif len(parts) > 1:
        kind = _kind_by_words(parts, kind)
    elif parts[0] in FIRST_NAMES and (kind == "other" or (kind == "place" and words.dep[head] not in _PLACED)):
        kind = "person"
    if kind == "person" and not title and parts[0] not in FIRST_NAMES and _ends_in_common_noun(words, start, end):
        kind = "other"
    entity = Entity(form, kind, nouns={title} if title else set())
    if title in lexicon.MALE_NOUNS or title in lexicon.FEMALE_NOUNS:
        entity.gender = "he" if title in lexicon.MALE_NOUNS else "she"
    elif kind == "person" and not (title and len(parts) == 1):
        entity.gender = "he" if parts[0] in MALE_NAMES else "she" if parts[0] in FEMALE_NAMES else ""
    name = Phrase(start, end, head, entity)
    _weigh_context(words, name, parts)
    return name


def _weigh_context(words: Words, name: Phrase, parts: tuple[str, ...]) -> None:
    entity = name.entity
    if words.is_technical:
        kind = technical_kind(words, name, parts)
        entity.kind, entity.sure = kind or "other", bool(kind)
        entity.gender = entity.gender if kind == "person" else ""
        entity.nouns = entity.nouns if kind == "person" else set()
    elif entity.nouns or entity.gender or _is_unmistakable(entity.form):
        entity.sure = True
    elif kind := stated_kind(words, name):
        entity.kind, entity.sure = kind, True
    elif len(parts) > 1 and lexicon.is_thing_word(parts[-1]):
        entity.sure = entity.kind != "person"
    elif is_located(words, name) and not entity.form.isupper():
        entity.kind, entity.sure = "place", True
    elif entity.kind in ("person", "place") and any(map(str.isdigit, entity.form)):
        entity.kind = "other"


def _ends_in_common_noun(words: Words, start: int, end: int) -> bool:
    last = words.lower[end - 1]
    if words.at(start - 1) == "the" and words.dep[end - 1] != "compound":
        return True
    return not words.plain.isdisjoint((last, last.removesuffix("s"), last + "s"))


def _kind_by_words(parts: tuple[str, ...], proposed: str) -> str:
    is_partnership = len(parts) == 4 and parts[2] == "and" and proposed in ("person", "place")
    last = parts[parts.index("of", 1) - 1] if "of" in parts[1:] else parts[-1]
    if parts[-1] in LEGAL_SUFFIXES or is_partnership or (last in lexicon.ORGANIZATION_WORDS and proposed != "place"):
        return "organization"
    if parts[0] in FIRST_NAMES and len(parts) <= 3 and "and" not in parts and parts[-1].isalpha():
        return "place" if last in lexicon.PLACE_WORDS and (proposed != "person" or len(parts) > 2) else "person"
    if last in lexicon.EVENT_WORDS:
        return "event"
    is_place = last in lexicon.PLACE_WORDS - lexicon.COMPASS and proposed in ("other", "product")
    return "place" if is_place or (parts[0] in ("mount", "lake", "cape") and proposed != "organization") else proposed
