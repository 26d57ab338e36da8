"""Which candidates are concepts, and how much each matters."""

import polars as pl

from kbuild.link.concepts.keys import is_common_noun, term_key
from kbuild.link.concepts.vocabulary import (
    EMPTY_HEADS,
    EMPTY_NOUNS,
    GENERAL_NOUNS,
    NEVER_CONCEPTS,
    PEOPLES,
    VAGUE_NAMES,
    WORDLIKE_ACRONYMS,
)
from kbuild.records.findings import Corpus
from kbuild.records.mentions import TERM
from kbuild.records.wordlists import NATIONALITIES, OFFICES, UNITS

_LONGEST_NAME = 100
_BARE_NOUNS = EMPTY_NOUNS | GENERAL_NOUNS
# The numbers of mentions in a corpus at which the bar rises.
_STEPS = (10_000, 150_000)
_IS_TERM = pl.col("kind") == TERM
_IS_COMPOUND = pl.col("name").str.contains(" ", literal=True)


def bar_for(mentions: int) -> int:
    """The evidence that a concept needs. One mention is enough in a small corpus, and noise in a large one."""
    return 1 + sum(mentions >= step for step in _STEPS)


def is_admitted(bar: int) -> pl.Expr:
    """The admission test, on `name`, `kind`, `uses` and `specified`.

    A full name is seldom an accident, so one use counts thrice. A manual lists identifiers by the hundred.
    """
    name = pl.col("name").str.to_lowercase()
    head = name.str.split(" ").list.last()
    is_empty_plural = pl.col("kind").is_in([TERM, "other"]) & name.str.strip_suffix("s").is_in(
        sorted(EMPTY_NOUNS | UNITS)
    )
    is_empty = (name.is_in(sorted(NEVER_CONCEPTS)) & ~pl.col("name").is_in(sorted(WORDLIKE_ACRONYMS))) | is_empty_plural
    is_word = name.str.contains(r"\p{L}") & name.str.len_chars().is_between(2, _LONGEST_NAME)
    is_full_name = _IS_COMPOUND & pl.col("kind").is_in(["person", "organization"])
    is_identifier = pl.col("name").str.contains(r"\w_\w")
    evidence = pl.col("uses") * (
        pl.when(is_identifier).then(0.25).when(is_full_name).then(3).when(_IS_TERM).then(1).otherwise(1.5)
    )
    return (
        is_word
        & ~is_empty
        & ~(is_identifier & _IS_COMPOUND)  # cells of a table, run together
        & ~(_IS_TERM & head.is_in(sorted(EMPTY_HEADS | UNITS)))
        & ((evidence >= bar) | pl.col("specified"))
    )


def in_specifications(corpus: Corpus, mentions: pl.DataFrame) -> pl.Series:
    """For each mention, whether it is the object of a fact about a product. A manual states each of those just once."""
    told = corpus.statements.filter("specifies", ~pl.col("negated"), pl.col("modality").is_null())
    objects = told.select("document", mention="object", told=True).unique()
    places = mentions.select("document", "mention")
    return places.join(objects, on=["document", "mention"], how="left", maintain_order="left")["told"].is_not_null()


def salience() -> pl.Expr:
    """Grows with the documents that mention a concept, and with their dwelling on it.

    Names weigh most, and single nouns least. It reads the concept's own counts alone, so a new document changes only
    the concepts that it mentions.
    """
    documents = pl.col("documents")
    dwelling = (pl.col("frequency") / documents).clip(1, 8)
    name = pl.col("name").str.to_lowercase()
    is_office = _IS_TERM & name.str.split(" ").list.last().is_in(sorted(OFFICES))
    is_people = name.is_in(sorted(PEOPLES | {f"{nationality}s" for nationality in NATIONALITIES}))
    is_vague = name.is_in(sorted(VAGUE_NAMES)) | name.str.contains(r"^\w+ ministry$")
    # "USB device" and "USB version" add little to "USB".
    is_aspect = _IS_TERM & pl.col("name").str.extract(r"^\w+[\p{Lu}\d]\w* (\w+)$").is_in(sorted(_BARE_NOUNS))
    is_general = (
        pl.col("name").is_in(sorted(GENERAL_NOUNS)) | is_office | is_people | is_vague | is_aspect.fill_null(False)
    )
    specificity = pl.when(is_general).then(0.03).when(_IS_COMPOUND).then(0.9).otherwise(0.2)
    # A name that many documents give just once is a source or a venue: "told Wirepost", "listed in Luxembourg".
    in_passing = (3 * dwelling - 2.8).clip(0.3, 1) ** (1 - 1 / documents.sqrt())
    # A term that is everywhere gains less from one more document than a name does.
    weight = (
        pl.when(is_common_noun("name") | is_general)
        .then(specificity * dwelling * documents**0.8)
        .otherwise(dwelling.sqrt() * documents * in_passing)
    )
    return (1 + weight).log(2).round(1)


def broader_terms(rejected: pl.DataFrame, admitted: pl.Series) -> pl.DataFrame:
    """`key` and `broader`: a rare "annual export quota" counts as the admitted "export quota"."""
    words = pl.col("name").str.split(" ")
    long_terms = rejected.filter(_IS_TERM, words.list.len() > 2)
    tails = [term_key(words.list.tail(size).list.join(" ")) for size in (3, 2)]
    broader = pl.coalesce(pl.when(tail.is_in(admitted.implode())).then(tail) for tail in tails)
    return long_terms.select("key", broader=broader).drop_nulls()
