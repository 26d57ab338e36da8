"""The attribute ruler and the lemmatiser as one look-up a token."""

import re
import struct
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.pipeline import AttributeRuler, Lemmatizer
from spacy.tokens import Doc, Token
from spacy.tokens._retokenize import set_token_attrs

_TESTED = ("LOWER", "TAG", "DEP", "IS_SPACE")
_SET = ("TAG", "POS", "LEMMA", "DEP")
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "IN": lambda value, allowed: value in allowed,
    "NOT_IN": lambda value, forbidden: value not in forbidden,
    "REGEX": lambda value, pattern: re.search(pattern, value),
}
_WORDS_KEPT = 200_000
_COMPONENT = "kbuild_lookups"


def fuse_lookups(nlp: Language) -> None:
    """If a ruler of plain patterns is followed by a lemmatiser of rules, put one component in their place."""
    components: list[tuple[str, Any]] = nlp.pipeline
    for (name, ruler), (following, lemmatiser) in pairwise(components):
        are_usual = type(ruler) is AttributeRuler and isinstance(lemmatiser, Lemmatizer)
        if are_usual and lemmatiser.mode == "rule" and not lemmatiser.overwrite and all(map(_is_plain, ruler.patterns)):
            nlp.add_pipe(_COMPONENT, before=name, config={"ruler": name, "lemmatiser": following})
            nlp.disable_pipe(name)
            nlp.disable_pipe(following)
            return


def _is_plain(rule: Any) -> bool:
    tests = [test for pattern in rule["patterns"] for token in pattern for test in token.items()]
    return set(rule["attrs"]) <= {*_SET, "MORPH"} and all(
        name in _TESTED and (not isinstance(wanted, dict) or _is_simple(wanted)) for name, wanted in tests
    )


def _is_simple(operators: dict[str, Any]) -> bool:
    return all(name in _OPERATORS and not isinstance(operand, dict) for name, operand in operators.items())


@Language.factory(_COMPONENT)
class _Lookups:
    """Each token of each pattern is one bit of an integer, so that a word is tested against all of them at once."""

    def __init__(self, nlp: Language, name: str, ruler: str, lemmatiser: str) -> None:
        self._strings = nlp.vocab.strings
        components: dict[str, Any] = dict(nlp.components)
        rules, self._lemmatiser = components[ruler], components[lemmatiser]
        words = self._lemmatiser.lookups.get_table("lemma_index", {})
        for part_of_speech in list(words):
            words[part_of_speech] = frozenset(words[part_of_speech])  # spaCy searches these as lists
        self._tests: list[dict[str, Any]] = []
        self._effects: dict[int, dict[int, int]] = {}  # by the bit of the token that a pattern changes
        self._phrases: dict[int, tuple[int, int]] = {}  # of those bits, how many tokens stand before and after
        for rule, effect in zip(rules.patterns, rules.attrs, strict=True):
            for pattern in rule["patterns"]:
                before = rule["index"] % len(pattern)
                self._effects[len(self._tests) + before] = effect
                if len(pattern) > 1:
                    self._phrases[len(self._tests) + before] = (before, len(pattern) - before - 1)
                self._tests += pattern
        self._changing = sum(1 << bit for bit in self._effects)
        self._in_phrase = sum(1 << bit for bit in self._phrases)
        self._passed = [lru_cache(_WORDS_KEPT)(self._tester(name)) for name in _TESTED]
        self._known: dict[tuple[int, ...], bytes] = {}

    def _tester(self, name: str) -> Callable[[int], int]:
        """From the value of one attribute to the bits that it does not rule out."""
        exact: dict[str | bool, int] = {}
        free, others = 0, []
        for bit, test in enumerate(self._tests):
            if name not in test:
                free |= 1 << bit
            elif isinstance(test[name], dict):
                others.append((1 << bit, [(_OPERATORS[key], operand) for key, operand in test[name].items()]))
            else:
                exact[test[name]] = exact.get(test[name], 0) | 1 << bit

        def passed(code: int) -> int:
            value = bool(code) if name == "IS_SPACE" else self._strings[code]
            bits = free | exact.get(value, 0)
            for bit, operators in others:
                for holds, operand in operators:
                    if not holds(value, operand):
                        break
                else:
                    bits |= bit
            return bits

        return passed

    def __call__(self, doc: Doc) -> Doc:
        table = doc.to_array([*_TESTED, "ORTH", "POS", "LEMMA", "MORPH"])
        columns = table.T.tolist()
        passed = [a & b & c & d for a, b, c, d in zip(*map(map, self._passed, columns), strict=True)]
        matched = [bits & self._changing for bits in passed]
        for i in [i for i, bits in enumerate(matched) if bits & self._in_phrase]:
            for bit, (before, after) in self._phrases.items():
                if matched[i] >> bit & 1 and not all(
                    0 <= i + step < len(doc) and passed[i + step] >> (bit + step) & 1
                    for step in range(-before, after + 1)
                ):
                    matched[i] ^= 1 << bit
        if len(self._known) > _WORDS_KEPT:
            self._known.clear()
            self._lemmatiser.cache.clear()
        known = self._known.get
        keys = zip(matched, columns[1], *columns[4:], strict=True)
        rows = b"".join([known(key) or self._learn(key, doc[i]) for i, key in enumerate(keys)])
        values: Any = np.frombuffer(rows, np.uint64).reshape(len(doc), len(_SET)).copy()
        values[:, -1] = np.where(values[:, -1], values[:, -1], table[:, _TESTED.index("DEP")])
        return doc.from_array(list(_SET), values)

    def _learn(self, key: tuple[int, ...], token: Token) -> bytes:
        """The values of `_SET`, with no dependency label unless a rule sets one."""
        bits, token.dep = key[0], 0
        while bits:
            lowest = bits & -bits  # later rules overrule earlier ones
            set_token_attrs(token, self._effects[lowest.bit_length() - 1])
            bits ^= lowest
        lemma = token.lemma or self._strings.add(self._lemmatiser.lemmatize(token)[0])
        values = self._known[key] = struct.pack("4Q", token.tag, token.pos, lemma, token.dep)
        return values
