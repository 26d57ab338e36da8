"""Which capitalised words belong to names."""

from kbuild.extract.text.mentions.gazetteer import FIRST_NAMES
from kbuild.extract.text.mentions.lexicon import VERBS
from kbuild.extract.text.mentions.phrases import Words
from kbuild.extract.text.mentions.shapes import is_code, is_measure
from kbuild.records.mentions import word_set
from kbuild.records.spelling import is_coined, is_model_number
from kbuild.records.wordlists import CALENDAR, PLACES

NAME_LABELS = {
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
_BEFORE_NAMES = frozenset({"hey", "hi", "dear", "thanks", "rival", "fellow"})
_COMMANDS = word_set("install run set configure disable update fix generate download select click check navigate call")
_OPEN_CLASSES = frozenset({"PROPN", "NOUN", "ADJ", "VERB", "X"})


def mark_name_words(words: Words) -> list[bool]:
    """Which tokens can be words of a name. Where any word has a capital, the rest of the text decides."""
    marks = [False] * len(words.text)
    doubtful: list[tuple[int, bool]] = []
    for sentence in words.sentences:
        headline = _is_headline(words, sentence)
        is_heading = sum(words.text[i].isalnum() for i in sentence) == 1
        for i in sentence:
            text, label, pos = words.text[i], words.label[i], words.pos[i]
            if text.islower() or text == words.lower[i] or words.lower[i] in _BEFORE_NAMES or _is_value(words, i):
                continue
            if words.is_technical and (is_model_number(text) or (is_coined(text) and not text.isupper())):
                marks[i] = True
            elif text.istitle() and (is_heading or (words.is_technical and _is_verb(words, i))):
                doubtful.append((i, False))
            elif headline:
                doubtful.append((i, label in ("PERSON", "GPE") or (label in NAME_LABELS and not text.isupper())))
            elif text.isupper() and len(text) > 1 and (label in NAME_LABELS or pos == "PROPN" or text == "US"):
                marks[i] = True
            elif i == sentence.start or words.text[i - 1] in ('"', "“", ":", "-", "•"):
                continued = words.text[min(i + 1, sentence[-1])].istitle() and words.dep[i] == "compound"
                acts = pos == "PROPN" and (words.dep[i] in ("nsubj", "nsubjpass", "poss") or not text.istitle())
                is_named = label in NAME_LABELS or (continued and pos in ("PROPN", "NOUN"))
                doubtful.append((i, (acts or (is_named and pos in _OPEN_CLASSES)) and not _is_plain_noun(words, i)))
            else:
                marks[i] = (
                    pos in _OPEN_CLASSES
                    or (pos == "NUM" and _begins_title(words, i))
                    or (label in NAME_LABELS and (len(text) > 1 or pos != "PRON"))
                )
    capitalised = {words.lower[i] for i, marked in enumerate(marks) if marked}
    plain = words.plain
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


def _is_verb(words: Words, i: int) -> bool:
    """Headings and instructions open with one: "Using Kestrel", "Install Kestrel"."""
    opens = i == words.sentences[words.sentence[i]].start
    is_gerund = len(words.text[i]) > 4 and words.text[i].endswith("ing")
    return words.pos[i] == "VERB" or (opens and (is_gerund or words.lower[i] in _COMMANDS or words.lower[i] in VERBS))


def _is_plain_noun(words: Words, i: int) -> bool:
    """The first word of "Fishing is hard" or "Crabs and eels live here", which the recogniser may take for a name."""
    if words.dep[i] == "compound" or (words.pos[i] != "NOUN" and words.label[i]):
        return False
    conjunct = words.child(i, "conj")
    is_listed = words.pos[i] == "NOUN" and conjunct is not None and words.text[conjunct].islower()
    return is_listed or (words.label[i] != "PERSON" and words.lower[i].endswith(("ing", "tion", "ment", "ity")))


def _is_headline(words: Words, sentence: range) -> bool:
    long_words = [words.text[i] for i in sentence if len(words.text[i]) > 3 and words.text[i].isalpha()]
    return len(long_words) > 3 and not any(word.islower() for word in long_words)


def _is_value(words: Words, i: int) -> bool:
    """Dates, amounts and pieces of code."""
    if is_symbol(words, i) or is_code(words.text[i]) or is_measure(words.text[i]):
        return True
    if words.bare(i) in CALENDAR or (words.lower[i].endswith("days") and words.lower[i][:-1] in CALENDAR):
        return words.label[i] not in ("PERSON", "ORG") or not words.continues_entity[i]
    is_figure = words.label[i] in VALUE_LABELS and words.pos[i] != "PROPN" and not _begins_title(words, i)
    return is_figure and not (words.is_technical and is_coined(words.text[i]))


def _begins_title(words: Words, i: int) -> bool:
    """The number in "the Seven Sisters"."""
    sentence = words.sentences[words.sentence[i]]
    return sentence.start < i < sentence[-1] and words.text[i].istitle() and words.text[i + 1].istitle()


def is_symbol(words: Words, i: int) -> bool:
    """A ticker or markup in angle brackets."""
    text = words.text[i]
    return "<" in text or ">" in text or (words.at(i - 1) == "<" and words.at(i + 1) == ">" and text.isupper())
