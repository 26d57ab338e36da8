"""A document as arrays of words."""

import re
from bisect import bisect_right
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from kbuild.records.mentions import word_set
from kbuild.records.summaries import Material, Said

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Parts = tuple[set[str], set[str], set[str]]

WORD = re.compile(r"[^\W_]+")
PRONOUNS = word_set("he she it they his her its their him them this that these those")
PERSONAL = word_set("i we you my our your me us")
REPORTING = word_set("said told added according")
GRAMMAR = word_set("a an the of in on at to for from by with and as is are was were be been has have had s will")
STOP_WORDS = (PRONOUNS | PERSONAL | REPORTING | GRAMMAR) | word_set("""
    or but if so than then there here not no nor t d ll re ve m do does did being having would could should can may
    might must who whom whose which what when where why how while because also just very too about into over out up down
    off after before through between all any some such each both other more most only even still now mr mrs ms say says
""")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|(?<![su])s)$")
_STEM_LETTERS = 6


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """Of a word in lower case. It only has to bring a word's forms together within one subject."""
    if word in STOP_WORDS or not word.isalpha():
        return word
    return f"{_ENDING.sub('', word)[:_STEM_LETTERS].rstrip('eiy') or word}-"


def stems_of(text: str) -> list[str]:
    return [stem(word) for word in WORD.findall(text.lower())]


def content_of(text: str) -> set[str]:
    return set(stems_of(text)) - STOP_WORDS


class Words:
    """Arrays with one entry a word of the text, unless named otherwise."""

    def __init__(self, material: Material) -> None:
        self.material = material
        text, starts = material.text, material.sentences or [0]
        self.sentence_starts = starts
        self.sentences = [text[start:end].rstrip() for start, end in zip(starts, [*starts[1:], None], strict=True)]
        found = list(WORD.finditer(text, starts[0]))
        self.written = [word[0] for word in found]
        self.offset: Integers = np.array([word.start() for word in found], dtype=np.int64)
        self.sentence: Integers = np.searchsorted(starts, self.offset, side="right") - 1
        self.numbers: dict[str, int] = {}  # of the stems, in order of first use
        numbered = [self.numbers.setdefault(stem(word.lower()), len(self.numbers)) for word in self.written]
        self.stem: Integers = np.array(numbered, dtype=np.int64)
        self.place: Integers = np.arange(len(found)) - np.searchsorted(self.sentence, self.sentence)  # in its sentence
        self.is_content = ~self.among(STOP_WORDS)
        self.concepts = {concept.id: concept for concept in material.concepts}

    def among(self, stems: frozenset[str] | set[str]) -> NDArray[np.bool_]:
        return np.array([stem in stems for stem in self.numbers], dtype=np.bool_)[self.stem]

    def by_sentence(self, values: NDArray[np.generic]) -> Floats:
        return np.bincount(self.sentence, np.asarray(values, dtype=float), len(self.sentences)).astype(float)

    def sentence_at(self, offset: int) -> int:
        return bisect_right(self.sentence_starts, offset) - 1

    def parts_of(self, said: Said) -> Parts:
        """The content words of the subject, predicate and object. A pronoun has those of what it stands for."""

        def end(wording: str, concept: str | None) -> set[str]:
            return content_of(wording) or (content_of(self.concepts[concept].name) if concept else set())

        return end(said.subject, said.subject_id), content_of(said.predicate), end(said.object, said.object_id)
