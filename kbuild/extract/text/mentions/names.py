"""Where names begin and end. The recogniser proposes; capitals, tags and titles correct it."""

from collections.abc import Iterator

from kbuild.extract.text.mentions import lexicon
from kbuild.extract.text.mentions.gazetteer import FEMALE_NAMES, FIRST_NAMES, MALE_NAMES
from kbuild.extract.text.mentions.phrases import Entity, Phrase, Words
from kbuild.records.spelling import name_words
from kbuild.records.wordlists import CALENDAR, LEGAL_SUFFIXES, PLACES

_KINDS = {
    "PERSON": "person",
    "ORG": "organization",
    "GPE": "place",
    "LOC": "place",
    "FAC": "place",
    "EVENT": "event",
    "PRODUCT": "product",
    "WORK_OF_ART": "product",
    "LAW": "other",
    "LANGUAGE": "other",
}
VALUE_LABELS = frozenset({"DATE", "TIME", "MONEY", "PERCENT", "QUANTITY", "CARDINAL", "ORDINAL"})
_OPEN_CLASSES = frozenset({"PROPN", "NOUN", "ADJ", "VERB", "X"})
_JOINING_WORDS = frozenset({"of", "for", "and", "the", "on", "in", "de", "&", "'s", "’s", ".", "/"})
_TAKES_OF = lexicon.INSTITUTION_NOUNS | {"bank", "house", "chamber", "gulf", "republic", "isle", "group"}
_MOST_WORDS = 12


def find_names(words: Words) -> list[Phrase]:
    """The names in order, each with an entity of its own."""
    marks = _mark(words)
    return [
        _name(words, start, end, title)
        for sentence in words.sentences
        for run in _runs(words, marks, sentence)
        for start, end, title in _split_at_title(words, *run)
        if _is_name(words, start, end)
    ]


def _bare(words: Words, i: int) -> str:
    return words.at(i).replace(".", "")


def _is_headline(words: Words, sentence: range) -> bool:
    long_words = [words.text[i] for i in sentence if len(words.text[i]) > 3 and words.text[i].isalpha()]
    return len(long_words) > 3 and not any(word.islower() for word in long_words)


def _mark(words: Words) -> list[bool]:
    """Which tokens can be words of a name. Where any word has a capital, the rest of the text decides."""
    marks = [False] * len(words.text)
    doubtful: list[tuple[int, bool]] = []
    for sentence in words.sentences:
        headline = _is_headline(words, sentence)
        for i in sentence:
            text, label, pos = words.text[i], words.label[i], words.pos[i]
            if text.islower() or text == words.lower[i] or _is_value(words, i):
                continue
            if headline:
                doubtful.append((i, label in ("PERSON", "GPE") or (label in _KINDS and not text.isupper())))
            elif i == sentence.start or words.text[i - 1] in ('"', "“", ":", "-", "•"):
                continued = words.text[min(i + 1, sentence[-1])].istitle() and words.dep[i] == "compound"
                doubtful.append((i, pos == "PROPN" or (pos in _OPEN_CLASSES and (label in _KINDS or continued))))
            else:
                marks[i] = pos in _OPEN_CLASSES or (label in _KINDS and (len(text) > 1 or pos != "PRON"))
    capitalised = {words.lower[i] for i, marked in enumerate(marks) if marked}
    plain = {text for text in words.text if text.islower()}
    for i, proposed in doubtful:
        word = words.lower[i]
        if word in capitalised and word not in plain:
            marks[i] = words.pos[i] in _OPEN_CLASSES
        elif word in plain and word not in capitalised:
            marks[i] = proposed and i + 1 < len(marks) and marks[i + 1]
        else:
            marks[i] = proposed or (word in FIRST_NAMES and words.pos[i] != "VERB") or (word in PLACES and word != "us")
    return marks


def _is_value(words: Words, i: int) -> bool:
    """Dates, amounts, and the symbols that follow a name in angle brackets."""
    text = words.text[i]
    if _bare(words, i) in CALENDAR:
        return words.label[i] not in ("PERSON", "ORG") or not words.continues_entity[i]
    if words.label[i] in VALUE_LABELS and words.pos[i] != "PROPN":
        return True
    return (
        "$" in text
        or "<" in text
        or ">" in text
        or (words.at(i - 1) == "<" and words.at(i + 1) == ">" and text.isupper())
    )


def _runs(words: Words, marks: list[bool], sentence: range) -> Iterator[tuple[int, int]]:
    end = sentence.start
    for start in sentence:
        if marks[start] and start >= end:
            end = start + 1
            while end < sentence.stop and (further := _extend(words, marks, start, end, sentence.stop)):
                end = further
            yield start, end


def _extend(words: Words, marks: list[bool], start: int, end: int, stop: int) -> int | None:
    """The end of the next word of the name, if it goes on."""
    last, word = end - 1, words.lower[end]
    following = _bare(words, end + 1) if end + 1 < stop else ""
    if (word == "," or word in ("and", "&")) and following in LEGAL_SUFFIXES and marks[end + 1]:
        return end + 2
    if _bare(words, last) in LEGAL_SUFFIXES and last > start and word != "of":
        return end + 1 if marks[end] and _bare(words, end) in LEGAL_SUFFIXES else None
    if marks[end]:
        return None if _begins_another(words, start, end) else end + 1
    if word[0].isdigit() and words.head[end] == last and words.dep[end] == "nummod":
        return end + 1 if len(word) < 5 and words.label[end] not in ("MONEY", "PERCENT") else None
    if not following:
        return None
    if words.is_hyphen(end) and (marks[end + 1] or following.isdigit()):
        return end + 2
    after = end
    while after < stop and (words.lower[after] in _JOINING_WORDS or words.lower[after] in lexicon.NAME_PARTICLES):
        after += 1
    if after in (end, stop) or not marks[after]:
        numbered = word.isdigit() and words.continues_entity[end] and words.label[end] in _KINDS
        return end + 1 if numbered and len(word) < 5 else None
    return after + 1 if _joins(words, start, end, after) else None


def _begins_another(words: Words, start: int, i: int) -> bool:
    """Whether two names stand side by side, as in "In Paris Ada Byrne said"."""
    if _bare(words, i) in LEGAL_SUFFIXES or words.continues_entity[i] or _bare(words, i - 1) in lexicon.TITLES:
        return False
    before, label = words.label[i - 1], words.label[i]
    if before == "NORP":
        return label in _KINDS
    if words.dep[i - 1] not in ("compound", "nmod", "amod") and not start <= words.head[i - 1] < i - 1:
        return words.head[i] != i - 1 or label in _KINDS
    return before in _KINDS and before != "PERSON" and label == "PERSON" and words.lower[i] in FIRST_NAMES


def _joins(words: Words, start: int, end: int, after: int) -> bool:
    """Whether the small words from `end` to `after` stand inside one name."""
    word, last = words.lower[end], words.lower[end - 1]
    if word == "&" or all(words.lower[i] in lexicon.NAME_PARTICLES for i in range(end, after)):
        return True
    if word == "of" and last in _TAKES_OF:
        return True
    if last in lexicon.OFFICES or " ".join(name_words(words.written(start, end))) in PLACES:
        return False
    if word == "and" and (last in lexicon.INSTITUTION_NOUNS or words.text[end - 1].isupper() or _is_pair(words, after)):
        return False
    if word in ("'s", "’s") and words.lower[after] not in lexicon.ORGANIZATION_WORDS | LEGAL_SUFFIXES:
        return words.label[end] not in ("ORG", "PERSON") and words.continues_entity[after]
    return word != "/" and all(words.continues_entity[end : after + 1]) and words.label[end] in _KINDS


def _is_pair(words: Words, second: int) -> bool:
    return words.label[second] == "PERSON" or words.lower[second] in FIRST_NAMES or words.lower[second] in PLACES


def _split_at_title(words: Words, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    """From "Acme Vice President Ada Byrne" come "Acme", and "Ada Byrne" with the title "president"."""
    last = _bare(words, end - 1)
    is_thing = any(last in group for group in _THING_ENDINGS) and last not in FIRST_NAMES
    titles = [i for i in range(start, end) if _bare(words, i) in lexicon.TITLES]
    # A surname may be a title as well: "Mr King", "Ada Bishop".
    if titles and titles[-1] == end - 1 > start and (end - 2 in titles or words.lower[end - 2] in FIRST_NAMES):
        is_surname = _bare(words, end - 2) in lexicon.HONORIFICS or end - 2 not in titles
        titles = titles[:-1] if is_surname else titles
    if not titles or (is_thing and _bare(words, titles[-1]) not in lexicon.HONORIFICS):
        yield start, end, ""
        return
    office, name = titles[0], titles[-1] + 1
    if name == end and last not in lexicon.OFFICES and office > start:
        yield start, end, ""
        return
    while office > start and (words.lower[office - 1] in lexicon.OFFICE_MODIFIERS or words.text[office - 1] == "-"):
        office -= 1
    while office > start and words.lower[office - 1] in _JOINING_WORDS and words.lower[office - 1] != ".":
        office -= 1
    if office > start and words.label[start] in _KINDS:
        yield start, office, ""
    while name < end and (words.lower[name] in _JOINING_WORDS or words.lower[name] in ("-", "general", "elect")):
        name += 1
    if name < end:
        yield name, end, "" if words.lower[name - 1] in ("of", "for", "the", "and") else _bare(words, titles[-1])


_THING_ENDINGS = (LEGAL_SUFFIXES, lexicon.ORGANIZATION_WORDS, lexicon.PLACE_WORDS, lexicon.EVENT_WORDS)


def _is_name(words: Words, start: int, end: int) -> bool:
    last = end - 1
    if end - start > _MOST_WORDS or sum(map(str.isalnum, words.written(start, end))) < 2:
        return False
    if words.label[last] in ("NORP", "LANGUAGE") or words.pos[last] == "ADJ":
        # "French" in "French wine" names nothing; "the Democrats" does.
        if words.dep[last] in ("amod", "acomp", "nmod", "compound", "conj") or words.pos[last] == "ADJ":
            return words.label[last] in ("ORG", "PERSON", "GPE", "EVENT") or words.lower[last] in PLACES
    return end - start > 1 or not (_bare(words, start) in LEGAL_SUFFIXES or _bare(words, start) in CALENDAR)


def _name(words: Words, start: int, end: int, title: str) -> Phrase:
    form = words.written(start, end)
    parts = name_words(form)
    head = words.head_of(start, end)
    kind = _KINDS.get(words.label[end - 1] or words.label[start], "other")
    if title:
        kind = "person"
    elif " ".join(parts) in PLACES:
        kind = "place"
    elif len(parts) > 1:
        kind = _kind_by_words(parts, kind)
    elif kind == "other" and parts[0] in FIRST_NAMES:
        kind = "person"
    entity = Entity(form, kind, nouns={title} if title else set())
    if title in lexicon.MALE_NOUNS or title in lexicon.FEMALE_NOUNS:
        entity.gender = "he" if title in lexicon.MALE_NOUNS else "she"
    elif kind == "person" and not (title and len(parts) == 1):
        entity.gender = "he" if parts[0] in MALE_NAMES else "she" if parts[0] in FEMALE_NAMES else ""
    return Phrase(start, end, head, entity)


def _kind_by_words(parts: tuple[str, ...], proposed: str) -> str:
    last = parts[parts.index("of", 1) - 1] if "of" in parts[1:] else parts[-1]
    if parts[-1] in LEGAL_SUFFIXES or (last in lexicon.ORGANIZATION_WORDS and proposed != "place"):
        return "organization"
    if parts[0] in FIRST_NAMES and len(parts) <= 3 and "and" not in parts and parts[-1].isalpha():
        return "place" if last in lexicon.PLACE_WORDS and (proposed != "person" or len(parts) > 2) else "person"
    if last in lexicon.EVENT_WORDS:
        return "event"
    return proposed
