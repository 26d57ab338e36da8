"""What the texts say of terms, and the is-a links that were learned from it."""

from typing import NamedTuple

from msgspec import Struct

from kbuild.records.mentions import TERM

LEAST_PROBABILITY = 0.8  # of a link that enters the graph
SAMPLE = 200  # candidates to label
Pair = tuple[str, str]  # the narrower, then the broader


class Term(NamedTuple):
    """A phrase is the words of a name in lower case and in the singular, with single spaces."""

    phrase: str
    heads: tuple[str, ...] = ()  # the phrases that it ends with, longest first
    kind: str = TERM
    capitals: bool | None = None  # whether the texts must write it with a capital; None for either way


class Quote(NamedTuple):
    document: str
    start: int
    end: int


class Claim(NamedTuple):
    """A sentence's words that put a phrase into a class."""

    pattern: str
    capitals: bool
    broader: tuple[str, ...]  # the class as it stands, a phrase for each word
    is_relation: bool  # "of" follows the class, as in "a member of"
    quote: Quote


class Usage(NamedTuple):
    """By phrase."""

    frequency: dict[str, int]
    plurals: dict[str, int]
    capitals: dict[str, int]  # uses with a capital inside a sentence
    passages: dict[str, set[int]]
    modifiers: dict[str, set[str]]  # the words that stand before it in a noun phrase
    gaps: dict[Pair, set[str]]  # the words between two phrases that stand close, in the order of the text
    claims: dict[str, list[Claim]]  # by the narrower
    first_uses: dict[str, Quote]


class Example(Struct, frozen=True, array_like=True):
    """A pair of the user's own, as they wrote it."""

    hyponym: str
    hypernym: str
    label: bool | None = None


class Link(Struct, frozen=True, array_like=True):
    start: str
    end: str
    probability: float
    evidence: list[str]
    quotes: dict[str, Quote]  # by kind of evidence; the words are fetched at each build, and go with their document


class Taxonomy(Struct, frozen=True, omit_defaults=True):
    fingerprint: str = ""  # of the texts and concepts; empty until `learn taxonomy` has run
    links: list[Link] = []  # also those that follow from others, which a rejection can bring out
    examples: list[Example] = []
    alpha: float | None = None  # if the user gave one
    least_probability: float = LEAST_PROBABILITY
    accepted: list[Pair] = []  # these two are copied from kbuild.toml at each build
    rejected: list[Pair] = []
