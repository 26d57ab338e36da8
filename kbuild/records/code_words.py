"""The words of identifiers and comments."""

import re
from functools import lru_cache

from kbuild.records.mentions import word_set

ARTICLES = word_set("a an the each every its their any another")
STOP_WORDS = ARTICLES | word_set("""
    i me my we us our you your he him his she her it they them this that these those who whom whose which what and or
    but not no nor if as at by for from in into of on onto to up down out off with within without via per etc is are was
    were be been being have has had do does did done will would can cannot could shall should might may must so then
    than there here when where whether while why how all both some none other such same more most less much many only
    also just even either neither about above below after before between during over under through until unless because
    since otherwise else always never already still yet now too very however thus therefore instead rather once again
    given specified used using uses returned returns gets sets contains containing associated called whenever currently
    true false null nil todo fixme
""")
_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![^\W\d_A-Z])|[A-Z]?[^\W\d_A-Z]+")


@lru_cache(maxsize=1 << 16)
def split_name(name: str) -> str:
    """`parseHTTPHeader` and `parse_http_header` both give "parse http header"."""
    return " ".join(word for word in _WORD.findall(name) if len(word) > 1).lower()
