"""What a reader remembers of a text: the things that an anaphor could stand for."""

from collections import Counter
from dataclasses import dataclass

from kbuild.extract.text.mentions.phrases import SUBJECTS, Entity, Phrase, Words
from kbuild.records.mentions import TERM
from kbuild.records.spelling import is_incorporated, name_words

MOST_CANDIDATES = 80
NO = -100.0  # the score that rules a candidate out
_ROLES = {
    "nsubj": 2.0,
    "nsubjpass": 2.0,
    "dobj": 0.7,
    "attr": 0.3,
    "dative": 0.5,
    "poss": 0.8,
    "ROOT": 0.8,
    "compound": -2.5,
    "nmod": -2.5,
    "amod": -2.5,
    "npadvmod": -2.0,
}


@dataclass(slots=True)
class Candidate:
    phrase: Phrase
    role: float
    plural: bool
    pronoun: str = ""


class Story:
    def __init__(self, words: Words, phrases: list[Phrase]) -> None:
        self.words = words
        self.headed_by = {phrase.head: phrase for phrase in phrases}
        self.candidates: list[Candidate] = []
        self.actors: list[Candidate] = []  # the candidates that are names
        self.counts: Counter[Entity] = Counter()
        self.quoted = _quoted(words)

    def remember(self, phrase: Phrase, pronoun: str) -> None:
        plural = self.words.tag[phrase.head] in ("NNS", "NNPS") or pronoun == "they"
        self.candidates.append(Candidate(phrase, _role(self.words, phrase.head), plural, pronoun))
        if phrase.entity.kind != TERM:
            self.actors.append(self.candidates[-1])
        self.counts[phrase.entity] += 1
        self.headed_by[phrase.head] = phrase


def _quoted(words: Words) -> list[bool]:
    """Which tokens stand in direct speech. A paragraph's end closes an open quotation."""
    quoted, is_open = [], False
    for i, text in enumerate(words.text):
        if text in ('"', "“", "”"):
            is_open = text == "“" or (
                text == '"' and not words.spaced[i] and not words.at(i + 1).isspace() and not is_open
            )
        elif text.isspace():
            is_open = False
        quoted.append(is_open)
    return quoted


def _role(words: Words, i: int) -> float:
    if words.dep[i] in ("appos", "conj"):
        i = words.head[i]
    dep, governor = words.dep[i], words.head[i]
    if dep in SUBJECTS:
        return _ROLES[dep] + (0.5 if words.dep[governor] == "ROOT" else 0.0)
    if dep == "pobj" and words.pos[words.head[governor]] in ("NOUN", "PROPN"):
        return -0.4
    return _ROLES.get(dep, 0.0)


def anaphor(start: int, end: int, target: Phrase) -> Phrase:
    return Phrase(start, end, end - 1, target.entity, target.antecedent or target)


def is_company(entity: Entity) -> bool:
    return is_incorporated(name_words(entity.form))


def is_coargument(words: Words, i: int, other: int) -> bool:
    """In "Ada thanked her", the two cannot be one."""
    if words.dep[i] not in ("dobj", "dative", "pobj") or words.dep[other] not in SUBJECTS:
        return False
    verb = words.head[words.head[i]] if words.dep[i] == "pobj" else words.head[i]
    while verb != words.head[other] and words.dep[verb] in ("xcomp", "conj"):
        if words.child(verb, *SUBJECTS) is not None:
            return False
        verb = words.head[verb]
    return verb == words.head[other]
