"""Where names begin and end. The recogniser proposes; capitals, tags and titles correct it."""

from collections.abc import Iterator

from kbuild.extract.text.mentions import lexicon
from kbuild.extract.text.mentions.gazetteer import DEMONYMS, FEMALE_NAMES, FIRST_NAMES, MALE_NAMES
from kbuild.extract.text.mentions.phrases import Entity, Phrase, Words
from kbuild.records.spelling import is_incorporated, name_words
from kbuild.records.wordlists import CALENDAR, LEGAL_SUFFIXES, PLACES, UNITS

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
_POSSESSIVES = ("'s", "’s")
_MOST_WORDS = 12


def find_names(words: Words) -> list[Phrase]:
    """The names in order, each with an entity of its own."""
    marks = _mark(words)
    names = [
        _name(words, start, end, title)
        for sentence in words.sentences
        for run in _runs(words, marks, sentence)
        for start, end, title in _split_at_title(words, *run)
        if _is_name(words, start, end) and not _is_cited(words, start)
    ]
    # The row labels of a table look like names.
    in_prose = {name.entity.form for name in names if not words.in_table[words.sentence[name.start]]}
    return [name for name in names if name.entity.form in in_prose or _is_unmistakable(name.entity.form)]


def _is_cited(words: Words, start: int) -> bool:
    """In «the name "Acme" is Greek», the word is meant and not its bearer."""
    return words.at(start - 1) in ('"', "“") and words.at(start - 2) in ("name", "pseudonym", "word", "surname")


def _is_unmistakable(form: str) -> bool:
    parts = name_words(form)
    return is_incorporated(parts) or " ".join(parts) in PLACES or (len(parts) > 1 and parts[0] in FIRST_NAMES)


def _bare(words: Words, i: int) -> str:
    return words.at(i).replace(".", "")


def _is_place(words: Words, start: int, end: int) -> bool:
    return " ".join(name_words(words.written(start, end))) in PLACES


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
            elif text.isupper() and len(text) > 1 and (label in _KINDS or pos == "PROPN" or text == "US"):
                marks[i] = True
            elif i == sentence.start or words.text[i - 1] in ('"', "“", ":", "-", "•"):
                continued = words.text[min(i + 1, sentence[-1])].istitle() and words.dep[i] == "compound"
                acts = pos == "PROPN" and (words.dep[i] in ("nsubj", "nsubjpass", "poss") or not text.istitle())
                is_named = label in _KINDS or (continued and pos in ("PROPN", "NOUN"))
                doubtful.append((i, acts or (is_named and pos in _OPEN_CLASSES)))
            else:
                marks[i] = (
                    pos in _OPEN_CLASSES
                    or (pos == "NUM" and _begins_title(words, i))
                    or (label in _KINDS and (len(text) > 1 or pos != "PRON"))
                )
    capitalised = {words.lower[i] for i, marked in enumerate(marks) if marked}
    plain = {text for text in words.text if text.islower()}
    capitalised |= {words.lower[i] for i, proposed in doubtful if proposed and words.dep[i] != "compound"} - plain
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
    """Dates and amounts."""
    if is_symbol(words, i):
        return True
    if _bare(words, i) in CALENDAR:
        return words.label[i] not in ("PERSON", "ORG") or not words.continues_entity[i]
    if words.label[i] in VALUE_LABELS and words.pos[i] != "PROPN" and not _begins_title(words, i):
        return True
    return "$" in words.text[i]


def _begins_title(words: Words, i: int) -> bool:
    """The number in "the Seven Sisters"."""
    sentence = words.sentences[words.sentence[i]]
    return sentence.start < i < sentence[-1] and words.text[i].istitle() and words.text[i + 1].istitle()


def is_symbol(words: Words, i: int) -> bool:
    """A ticker or markup in angle brackets."""
    text = words.text[i]
    return "<" in text or ">" in text or (words.at(i - 1) == "<" and words.at(i + 1) == ">" and text.isupper())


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
    if word in lexicon.POST_NOMINALS and last > start and "PERSON" in words.label[start:end]:
        return None
    if marks[end]:
        return None if _begins_another(words, start, end) else end + 1
    if word[0].isdigit() and not words.spaced[end] and following.isalpha():
        return None
    if word in ('"', "“") and words.pos[last] == "PROPN" and words.at(end + 2) in ('"', "”"):
        return end + 4 if end + 3 < stop and marks[end + 1] and marks[end + 3] else None  # a nickname
    if word[0].isdigit() and words.head[end] == last and words.dep[end] == "nummod":
        is_amount = words.label[end] in ("MONEY", "PERCENT") or words.lower[last] in FIRST_NAMES
        is_year = len(word) == 4 and word[:2] in ("18", "19", "20") and not words.continues_entity[end]
        is_score = _is_place(words, start, end) and not words.text[last].isupper()
        return None if len(word) > 4 or is_amount or is_year or is_score else end + 1
    if word in _POSSESSIVES and words.dep[last] in ("nsubj", "dobj", "pobj") and words.head[end] == last:
        return end + 1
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
    reach = after + 1
    while reach < min(stop, after + _MOST_WORDS) and (marks[reach] or words.lower[reach] in _POSSESSIVES):
        reach += 1
    return after + 1 if _joins(words, range(start, end), range(after, reach)) else None


def _begins_another(words: Words, start: int, i: int) -> bool:
    """Whether two names stand side by side, as in "In Paris Ada Byrne said"."""
    previous = _bare(words, i - 1)
    if _is_thing_word(_bare(words, i)) or previous in lexicon.TITLES or previous in FIRST_NAMES:
        return False
    begins_person = words.lower[i] in FIRST_NAMES and words.pos[min(i + 1, len(words.pos) - 1)] == "PROPN"
    if begins_person and (previous in DEMONYMS or previous in lexicon.ORGANIZATION_WORDS):
        return True
    if words.continues_entity[i]:
        return False
    if (
        words.label[i] == "PERSON"
        and _is_place(words, start, i)
        and words.continues_entity[min(i + 1, len(words.pos) - 1)]
    ):
        return True
    before, label = words.label[i - 1], words.label[i]
    if before == "NORP":
        return begins_person or (label == "PERSON" and previous in DEMONYMS)
    if words.dep[i - 1] in ("pobj", "dobj", "dative", "npadvmod", "appos") and not start <= words.head[i - 1] < i - 1:
        return words.head[i] != i - 1 or label in _KINDS
    return before in _KINDS and before != "PERSON" and label == "PERSON" and begins_person


def _joins(words: Words, left: range, right: range) -> bool:
    """Whether the small words between two runs of capitalised words stand inside one name."""
    between = range(left.stop, right.start)
    word, last = words.lower[left.stop], words.lower[left[-1]]
    if word == "&" or all(words.lower[i] in lexicon.NAME_PARTICLES for i in between):
        return True
    if word == "of" and last in _TAKES_OF:
        return True
    if (last in lexicon.TITLES and word not in _POSSESSIVES) or word == "/" or _is_place(words, left.start, left.stop):
        return False
    recognised = all(words.continues_entity[left.stop : right.start + 1]) and words.label[left.stop] in _KINDS
    rest = [_bare(words, i) for i in right if words.lower[i] not in _POSSESSIVES]
    if word in _POSSESSIVES:
        is_generic = all(part in lexicon.ORGANIZATION_WORDS or part in LEGAL_SUFFIXES for part in rest)
        return (is_generic and (recognised or rest[-1] in LEGAL_SUFFIXES)) or (
            recognised and words.label[left.stop] not in ("ORG", "PERSON")
        )
    if word != "and":
        return recognised and not (len(left) == 2 and words.lower[left.start] in FIRST_NAMES and word != ".")
    if (
        last in lexicon.INSTITUTION_NOUNS
        or words.text[left[-1]].isupper()
        or rest[0] in FIRST_NAMES
        or rest[0] in PLACES
    ):
        return False
    # Two companies would both have a legal suffix, or neither.
    if len(rest) == 2 and rest[-1] in LEGAL_SUFFIXES and words.lower[left.start] not in FIRST_NAMES:
        return True
    if len(left) == len(rest) == 1 and len(right) == 2 and words.label[left.start] != "PERSON":
        return True  # one possessive for both
    has_head = rest[-1] in LEGAL_SUFFIXES or rest[-1] in lexicon.ORGANIZATION_WORDS
    has_head |= any(words.lower[i] in ("of", "for", "on") for i in left)
    is_pair = len(left) == len(rest) == 1 and not words.is_hyphen(right.stop) and words.label[left.stop] != "PERSON"
    return recognised and (has_head or is_pair)


def _is_rank(words: Words, i: int, end: int) -> bool:
    if words.lower[i] not in lexicon.RANKS or i + 1 == end:
        return False
    return words.lower[i + 1] in FIRST_NAMES or words.label[i + 1] == "PERSON"


def _split_at_title(words: Words, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    """From "Acme Vice President Ada Byrne" come "Acme", and "Ada Byrne" with the title "president"."""
    last = _bare(words, end - 1)
    is_thing = _is_thing_word(last)
    titles = [i for i in range(start, end) if _bare(words, i) in lexicon.TITLES or _is_rank(words, i, end)]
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


def _is_thing_word(word: str) -> bool:
    groups = (LEGAL_SUFFIXES, lexicon.ORGANIZATION_WORDS, lexicon.PLACE_WORDS, lexicon.EVENT_WORDS)
    return any(word in group for group in groups)


def _is_name(words: Words, start: int, end: int) -> bool:
    last, word = end - 1, _bare(words, end - 1)
    if words.is_hyphen(start - 1) and len(words.text[start - 2]) == 1:
        return False
    if end - start > _MOST_WORDS or sum(map(str.isalnum, words.written(start, end))) < 2:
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
    return end - start > 1 or not (word in LEGAL_SUFFIXES or word in CALENDAR or word in lexicon.POST_NOMINALS)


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
    if kind == "person" and words.tag[end - 1] == "NNPS" and words.at(start - 1) == "the":
        kind = "other"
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
