"""What the spelling of a token tells: code, a measure, a technical name. Enough of them make a text technical."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from kbuild.extract.text.mentions.gazetteer import FIRST_NAMES
from kbuild.extract.text.mentions.lexicon import HONORIFICS
from kbuild.records.mentions import word_set
from kbuild.records.spelling import is_coined
from kbuild.records.wordlists import LEGAL_SUFFIXES, PLACES

_WORD = re.compile(r"['’.]?[^\W_](?:[\w.'’&+/!‐\u0300-\u036f-]*[\w.'’+!\u0300-\u036f])?#?")
_OPERATORS = word_set(r"= == { } _ \ | -> <- :: # // ` += => ++")
_MEASURE = re.compile(r"(?i:[\d.]+[kmgtunµ]?(?:hz|s?ps|bps|bit|b|v|w|db[mic]?|ppm)\.?|0x\w+)|dB[mic]?")
_PUBLIC_LIFE = word_set("he she his her him said government council commission ministry minister president chairman")
_WORLDLY = PLACES | LEGAL_SUFFIXES | HONORIFICS | _PUBLIC_LIFE


@lru_cache(maxsize=100_000)
def is_code(token: str) -> bool:
    """An operator, or letters with marks that no word has: "f(x", "size=4", "--help"."""
    return token in _OPERATORS or (not _WORD.fullmatch(token) and any(map(str.isalpha, token)))


def is_measure(token: str) -> bool:
    """As in "50Hz" and "0xFF"."""
    return bool(_MEASURE.fullmatch(token))


def is_technical(sentences: Iterable[list[str]]) -> bool:
    """Whether code and coined names outnumber the signs of people, firms and places.

    The recogniser learnt from news. In a manual it takes any capitalised word for one of those three.
    """
    tokens = [token for sentence in sentences if not "".join(sentence).isupper() for token in sentence]
    balance = sum(count * _leaning(token) for token, count in Counter(tokens).items())
    if balance <= 0:  # news ends here, and is spared the search for full names
        return False
    return balance > 3 * sum(last.istitle() and first.lower() in FIRST_NAMES for first, last in pairwise(tokens))


@lru_cache(maxsize=100_000)
def _leaning(token: str) -> int:
    if token.lower().replace(".", "") in _WORLDLY:
        return 0 if token in ("us", "ms") else -3
    return is_code(token) or is_coined(token)
