"""Keys: what is left of a name or term when spelling is set aside.

A name's key is in capitals and a term's in lower case, so that "Bush" and "bush" differ.
"""

from typing import NamedTuple

import polars as pl

from kbuild.records.mentions import TERM
from kbuild.records.spelling import is_incorporated, name_words, without_legal_suffix

SURNAME_MARK = "~"  # begins the key of a surname that is known by its title
LOCAL_MARK = "@"  # is followed by the id of the one document in which the key holds


class Spelling(NamedTuple):
    key: str
    words: tuple[str, ...]  # without the legal suffix
    incorporated: bool


def key_of_words(words: tuple[str, ...]) -> str:
    return "".join(words).replace("isation", "ization").upper()


def spell(name: str) -> Spelling:
    words = name_words(name)
    if is_incorporated(words):
        stem = without_legal_suffix(words)
        return Spelling(key_of_words(stem), stem, True)
    return Spelling(key_of_words(words), words, False)


def term_key(form: pl.Expr) -> pl.Expr:
    return form.str.to_lowercase().str.replace_many([" ", "-", "'", "’", "isation"], ["", "", "", "", "ization"])


def is_common_noun(column: str) -> pl.Expr:
    """Extraction without a parser gives names as terms too. Their capitals tell them apart. "USB cable" is a term."""
    return (pl.col("kind") == TERM) & pl.col(column).str.contains(r"^\P{Lu}| \p{Ll}\S*$")
