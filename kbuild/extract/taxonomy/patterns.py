"""Wordings that put something into a class: Hearst's patterns, definitions and appositions.

A sentence becomes a string with one letter for each unit, so that a pattern is a regular expression.
"""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from kbuild.extract.quick_english import NO_TERMS, NOUN_CUES, NUMBERS, VERB_CUES, word_class
from kbuild.extract.taxonomy.phrases import Unit, folded
from kbuild.records.mentions import word_set

_KINDS = word_set("kind type form sort subtype variant class group family category")  # k, before "of"
# Besides: t a known phrase, T one with a capital, n another noun, j a modifier, r a participle, v a verb or adverb.
_LETTERS = {
    word: letter
    for letter, words in {
        "x": NO_TERMS | VERB_CUES | word_set("has have had there whose"),
        "d": NOUN_CUES | word_set("this these those both some all several many various certain"),
        "#": NUMBERS,
        "p": word_set("in on at by for from to with without into between among against over under about than through"),
        "v": word_set("most more very"),
        "1": ("a", "an"),
        "D": ("the",),
        "f": ("of",),
        "&": ("and", "or"),
        ",": (",",),
        "(": ("(", "[", "<"),
        ")": (")", "]", ">"),
        ".": word_set('. ; " “ that but if when while because although whether'),
        "s": ("such",),
        "a": ("as",),
        "i": ("including",),
        "e": ("especially", "particularly", "notably", "e.g", "namely", "mainly"),
        "l": ("like",),
        "o": ("other",),
        "b": ("is", "are"),
        "B": ("was", "were"),
        "g": ("belongs", "belong"),
        "w": ("which",),
        ":": (":",),
        "c": ("called", "termed", "named", "known"),
    }.items()
    for word in words
}
_ASIDE = re.compile(r"\((?!e)[^()]*\)|(?<=e)\.")
_CLASS = r"(?:[jvr]++[,&]{0,2}){0,4}(?P<broader>(?:[jtTn]|v?r|(?<=j),|,(?=j)){0,7}[tn])(?!j*+[tTn])"
_CLASS_BEFORE = r"(?<![jtTn])(?P<broader>[jtTn]{0,6}[tn])"
_ITEM = r"[1dD]?[jtTn]{1,6}"
_LIST = rf"(?P<narrower>{_ITEM}(?:,{_ITEM}){{0,12}},?&{_ITEM}|{_ITEM}(?:,{_ITEM}(?=,)){{0,12}})"
_OPENING = r"(?:^|(?<=[,.:]))"
_SUBJECT = r"(?P<narrower>[tT])(?:,[1Dw][^,.b]{1,12},)?"
_A_CLASS = rf"(?:1|D(?=v)|#fD)(?:[jvrtn,&]{{0,6}}kf)?{_CLASS}"
# A pattern that takes the class in the plural has a + after its name.
_PATTERNS = [
    (name.removesuffix("+"), name.endswith("+"), re.compile(pattern))
    for name, pattern in (
        ("and other", rf"(?<![jtTn])(?P<narrower>(?:{_ITEM},){{0,12}}{_ITEM}),?&d?o{_CLASS}"),
        ("such as+", rf"{_CLASS_BEFORE}[,(]?(?:sa|e,?){_LIST}"),
        ("such as+", rf"s{_CLASS}a{_LIST}"),
        ("including+", rf"{_CLASS_BEFORE}[,(]?[il]{_LIST}"),
        ("definition", rf"{_OPENING}1?{_SUBJECT}(?:bv?|gp){_A_CLASS}"),
        ("definition+", rf"{_OPENING}{_SUBJECT}b(?![vr]){_CLASS}"),
        ("definition", rf"^(?P<narrower>[tT]):{_A_CLASS}"),
        ("is a", rf"{_OPENING}D{_SUBJECT}bv?{_A_CLASS}"),
        ("is a", rf"{_OPENING}[1D]?{_SUBJECT}Bv?{_A_CLASS}"),
        ("apposition", rf"(?<![jtTn])(?P<narrower>[tT]),{_A_CLASS}"),
        ("apposition", rf"{_CLASS_BEFORE},?ca?[1D]?(?P<narrower>[jtTn]+)"),
        ("apposition", r"(?<=Dv)(?P<broader>[jvrtn]{0,5}[tn]),(?P<narrower>[tT])(?=[,.])"),
        ("title", r"(?<=D)(?P<broader>[jvrtn]{0,4}[tn])(?P<narrower>T)(?!j*+[tTn])"),
    )
]
_MEMBER = re.compile(r"(?<![jtTn])(?:t|[jtn]*T)(?!j*[tTn]|j)")


class Match(NamedTuple):
    pattern: str
    narrower: Unit
    broader: tuple[str, ...]
    is_relation: bool


class Patterns:
    def __init__(self, nouns: Container[str]) -> None:
        self._nouns = nouns
        self._letters: dict[str, str] = {}

    def letters(self, units: Sequence[Unit]) -> str:
        letters = list(map(self._letter, units))
        for at in range(len(units) - 1):
            if letters[at + 1] == "f" and folded(units[at].written[-1]) in _KINDS:
                letters[at] = "k"
        return "".join(letters)

    def _letter(self, unit: Unit) -> str:
        word = unit.written[0]
        is_grammar = word.lower() in _LETTERS or folded(word) in VERB_CUES  # "It's" is not IT
        if unit.phrase and (len(unit.written) > 1 or not is_grammar or word[1:].isupper()):
            return "T" if word[0].isupper() else "t"
        if word not in self._letters:
            self._letters[word] = _LETTERS.get(word.lower()) or self._open_class(word)
        return self._letters[word]

    def _open_class(self, word: str) -> str:
        if not any(map(str.isalpha, word)):
            return "#" if word[0].isdigit() else "x"
        guess = word_class(word.lower())
        if "-" not in word and (guess == "v" or word.endswith("ing")):
            return "r" if word.endswith("ed") else "v"
        return "n" if word[0].isupper() or (guess == "n" and folded(word) in self._nouns) else "j"


def matches(units: Sequence[Unit], letters: str) -> Iterator[Match]:
    hidden = {at for aside in _ASIDE.finditer(letters) for at in range(*aside.span())}
    units = [unit for at, unit in enumerate(units) if at not in hidden]
    letters = _ASIDE.sub("", letters)
    for name, takes_plural, pattern in _PATTERNS:
        for found in pattern.finditer(letters):
            words = [word for unit in units[slice(*found.span("broader"))] for word in unit.written if word != ","]
            if takes_plural and folded(words[-1]) == words[-1].lower().replace("-", " "):
                continue
            start, end = found.span("narrower")
            broader = tuple(map(folded, words))
            is_relation = letters[found.end("broader") :].startswith("f")
            if name == "title":
                if len(words) > 1:  # one noun is as often a verb or an adjective
                    yield Match(name, units[start], broader, False)
                continue
            # In "makers of chips such as Acme" and "the price of oil, a fuel" it is open which noun is meant.
            before = letters[: found.start()].rstrip("1dD#vr")
            is_open = before.endswith(("f", "p") if name == "apposition" else "f") and not before.endswith("kf")
            for member in _MEMBER.finditer(letters, start):
                if (after := member.end()) > end:
                    break
                is_part = letters[after:].startswith("f")  # "such as the cost of fuel"
                yield Match("loose" if is_open or is_part else name, units[after - 1], broader, is_relation)
