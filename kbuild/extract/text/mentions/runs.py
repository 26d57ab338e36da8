"""Which neighbouring words of names form one name."""

from collections.abc import Iterator

from kbuild.extract.text.mentions import lexicon
from kbuild.extract.text.mentions.capitals import NAME_LABELS
from kbuild.extract.text.mentions.gazetteer import DEMONYMS, FIRST_NAMES
from kbuild.extract.text.mentions.phrases import Words
from kbuild.records.spelling import is_coined, name_words
from kbuild.records.wordlists import LEGAL_SUFFIXES, PLACES

JOINING_WORDS = frozenset({"of", "for", "and", "the", "on", "in", "de", "&", "'s", "’s", ".", "/"})
_TAKES_OF = lexicon.INSTITUTION_NOUNS | {"bank", "house", "chamber", "gulf", "republic", "isle", "group"}
_BEFORE_OF = ("corp", "corporation", "co", "company")  # "Radio Corp of America", but "Acme Inc" of Leeds
_POSSESSIVES = ("'s", "’s")
MOST_WORDS = 12


def find_runs(words: Words, marks: list[bool], sentence: range) -> Iterator[tuple[int, int]]:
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
    following = words.bare(end + 1) if end + 1 < stop else ""
    if word in (",", "and", "&") and following in LEGAL_SUFFIXES and marks[end + 1]:
        begins_office = words.is_hyphen(end + 2) or words.at(end + 2) in lexicon.OFFICES
        return None if word == "," and begins_office else end + 2
    if word == "," and _lists_partners(words, marks, start, end, stop):
        return end + 4
    if words.bare(last) in LEGAL_SUFFIXES and last > start and not (word == "of" and words.bare(last) in _BEFORE_OF):
        return end + 1 if marks[end] and words.bare(end) in LEGAL_SUFFIXES else None
    if (
        word in lexicon.POST_NOMINALS
        and last > start
        and (words.text[end].isupper() and not words.text[last].isupper())
    ):
        return None
    if marks[end]:
        return None if _begins_another(words, start, end) else end + 1
    if word[0].isdigit():
        return end + 1 if _takes_number(words, start, end) else None
    if word in ('"', "“") and words.pos[last] == "PROPN" and words.at(end + 2) in ('"', "”"):
        return end + 4 if end + 3 < stop and marks[end + 1] and marks[end + 3] else None  # a nickname
    if word in _POSSESSIVES and words.dep[last] in ("nsubj", "dobj", "pobj") and words.head[end] == last:
        return None if is_coined(words.text[last]) else end + 1
    if not following:
        return None
    if words.is_hyphen(end) and (marks[end + 1] or following.isdigit()):
        return end + 2
    after = end
    while after < stop and (words.lower[after] in JOINING_WORDS or words.lower[after] in lexicon.NAME_PARTICLES):
        after += 1
    if after in (end, stop) or not marks[after]:
        return None
    reach = after + 1
    while reach < min(stop, after + MOST_WORDS) and (marks[reach] or words.lower[reach] in _POSSESSIVES):
        reach += 1
    return after + 1 if _joins(words, range(start, end), range(after, reach)) else None


def _lists_partners(words: Words, marks: list[bool], start: int, comma: int, stop: int) -> bool:
    """Whether the comma is that of "Byrne, Quill and Co" or of "an analyst at Byrne, Quill and Marsh"."""
    second, third, after = comma + 1, comma + 3, words.bare(comma + 4)
    if third >= stop or words.lower[comma + 2] not in ("and", "&") or not (marks[second] and marks[third]):
        return False
    partners = (comma - 1, second, third)
    if comma - start > 1 or any(words.lower[i] in PLACES or not words.text[i].istitle() for i in partners):
        return False
    if words.lower[comma + 2] == "&" or words.bare(third) in LEGAL_SUFFIXES or after in LEGAL_SUFFIXES:
        return True
    if third + 1 < stop and marks[third + 1]:
        return after in lexicon.ORGANIZATION_WORDS and (words.at(start - 1) == "the" or after == "securities")
    is_employer = words.at(start - 1) in ("at", "with") and words.at(start - 2) in lexicon.OFFICES
    return is_employer or after in ("analyst", "partner", "economist")


def _takes_number(words: Words, start: int, i: int) -> bool:
    """Whether a number is part of the name before it, and not a score, an age, a year or an amount."""
    number, last = words.text[i], i - 1
    if len(number) > 4 or words.is_hyphen(i + 1) or (not words.spaced[i] and words.at(i + 1).isalpha()):
        return False
    if words.lower[last] in FIRST_NAMES or (_is_place(words, start, i) and not words.text[last].isupper()):
        return False
    if words.continues_entity[i] and words.label[i] in NAME_LABELS:
        return True
    is_year = len(number) == 4 and number[:2] in ("18", "19", "20")
    return (
        words.head[i] == last
        and words.dep[i] == "nummod"
        and not is_year
        and words.label[i] not in ("MONEY", "PERCENT")
    )


def _begins_another(words: Words, start: int, i: int) -> bool:
    """Whether two names stand side by side, as in "In Paris Ada Byrne said"."""
    previous = words.bare(i - 1)
    if lexicon.is_thing_word(words.bare(i)) or previous in lexicon.TITLES or previous in FIRST_NAMES:
        return False
    begins_person = words.lower[i] in FIRST_NAMES and words.pos[min(i + 1, len(words.pos) - 1)] == "PROPN"
    if begins_person and words.bare(i - 1) not in lexicon.NAME_PARTICLES and _describes_person(words, i - 1):
        return True
    if f"{previous} {words.lower[i]}" in PLACES or _is_repeated(words, i):
        return False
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
        return words.head[i] != i - 1 or label in NAME_LABELS
    return before in NAME_LABELS and before != "PERSON" and label == "PERSON" and begins_person


def _is_repeated(words: Words, i: int) -> bool:
    """Whether the recogniser takes this word and the one before it for one name elsewhere in the text."""
    return (words.lower[i - 1], words.lower[i]) in words.recognised_pairs


def _describes_person(words: Words, i: int) -> bool:
    """The first word of "Drummer Ada Byrne", "Acme Bank Ada Byrne" or "DJ Ada Byrne"."""
    word, text = words.lower[i], words.text[i]
    if word in DEMONYMS or word in lexicon.ORGANIZATION_WORDS or lexicon.is_person_noun(word):
        return True
    if text.isupper():
        return len(text) > 1 and text.isalpha() and not words.text[i + 1].isupper()
    opens_sentence = i == words.sentences[words.sentence[i]].start
    return words.pos[i] == "NOUN" or words.label[i] == "NORP" or (opens_sentence and word.endswith("er"))


def _joins(words: Words, left: range, right: range) -> bool:
    """Whether the small words between two runs of capitalised words stand inside one name."""
    between = range(left.stop, right.start)
    word, last = words.lower[left.stop], words.lower[left[-1]]
    if words.is_technical and any(is_coined(words.text[i]) for i in (left[-1], right.start)):
        return False
    if word == "&" or all(words.lower[i] in lexicon.NAME_PARTICLES for i in between):
        return True
    if word == "of" and last in _TAKES_OF:
        return True
    if (last in lexicon.TITLES and word not in _POSSESSIVES) or word == "/" or _is_place(words, left.start, left.stop):
        return False
    recognised = all(words.continues_entity[left.stop : right.start + 1]) and words.label[left.stop] in NAME_LABELS
    rest = [words.bare(i) for i in right if words.lower[i] not in _POSSESSIVES]
    if word in _POSSESSIVES:
        is_generic = all(part in lexicon.ORGANIZATION_WORDS or part in LEGAL_SUFFIXES for part in rest)
        return (is_generic and (recognised or rest[-1] in LEGAL_SUFFIXES)) or (
            recognised and words.label[left.stop] not in ("ORG", "PERSON")
        )
    if word == "of" and rest[-1:] and rest[-1] in LEGAL_SUFFIXES and " ".join(rest[:-1]) in PLACES:
        return words.lower[left.start] not in FIRST_NAMES  # "Acme of Canada Ltd"
    if word != "and":
        is_person = words.lower[left.start] in FIRST_NAMES or words.label[left.start] == "PERSON"
        return recognised and not (len(left) == 2 and is_person and word != ".")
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
    is_field = (last in lexicon.TRADE_WORDS and last != "bank") or last.endswith(("ing", "tion", "ics"))
    is_modifier = words.dep[left.start] in ("nmod", "compound") and words.at(left.start - 1) == "the"
    if (is_field or is_modifier) and len(left) == len(between) == 1 and rest[-1] in lexicon.INSTITUTION_NOUNS:
        return True  # one head for both: "the Shipping and Ferry Owners Association"
    has_head = rest[-1] in LEGAL_SUFFIXES or rest[-1] in lexicon.ORGANIZATION_WORDS
    has_head |= any(words.lower[i] in ("of", "for", "on") for i in left)
    is_pair = len(left) == len(rest) == 1 and not words.is_hyphen(right.stop) and words.label[left.stop] != "PERSON"
    return recognised and (has_head or is_pair)


def _is_place(words: Words, start: int, end: int) -> bool:
    return " ".join(name_words(words.written(start, end))) in PLACES
