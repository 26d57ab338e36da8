"""Finding known phrases in a sentence, whatever their letter case, number and hyphens."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from kbuild.records.plurals import singular

_TOKEN = re.compile(r"\w+(?:[-'’.]\w+)*|\S")
_UNSPOKEN = re.compile(r"['’]s$|['’.]")


class Unit(NamedTuple):
    """A known phrase, or else one word or sign."""

    phrase: str | None  # that it is a spelling of
    written: list[str]


@lru_cache(maxsize=2**18)
def folded(token: str) -> str:
    if not token[0].isalnum():
        return token
    word = token[:-1] if token[-1] == "s" and len(token) > 2 and token[:-1].isupper() else token  # "DVDs"
    return " ".join(map(singular, _UNSPOKEN.sub("", word.lower()).split("-")))


def tokens_of(text: str) -> list[str]:
    return _TOKEN.findall(text)


def phrase_of(name: str) -> str:
    return " ".join(map(folded, tokens_of(name.strip('. "“”'))))


class Spotter:
    def __init__(self, spellings: Mapping[str, str]) -> None:
        """`spellings` gives the phrase that each stands for."""
        self._spellings = spellings
        self._openings = {spelling[: gap.start()] for spelling in spellings for gap in re.finditer(" ", spelling)}

    def units(self, sentence: str) -> Iterator[Unit]:
        """The longest match wins."""
        tokens = tokens_of(sentence)
        words = list(map(folded, tokens))
        start = 0
        while start < len(words):
            run, reach = words[start], start + 1
            phrase, end = self._spellings.get(run), reach
            while reach < len(words) and run in self._openings:
                run, reach = f"{run} {words[reach]}", reach + 1
                if run in self._spellings:
                    phrase, end = self._spellings[run], reach
            yield Unit(phrase, tokens[start:end])
            start = end
