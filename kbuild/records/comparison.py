"""What `compare` is asked, keeps and gives."""

from datetime import date

from msgspec import Struct

from kbuild.records.rows import Rows

USUAL_DAYS = 3
USUAL_KEYWORDS = 10
MOST_SIDES = 12
FEWEST_PAIRS = 10  # with fewer, swapping cannot give enough different labellings for a small p
LEVEL = 0.01  # of significance


class CompareOptions(Struct, frozen=True, kw_only=True):
    by: str | None = None  # a metadata column; else sources are compared
    names: tuple[str, ...] = ()  # of the sides; else all
    days: int = USUAL_DAYS
    keep_names: bool = False
    ignore: tuple[str, ...] = ()
    keywords: int = USUAL_KEYWORDS
    source: str | None = None
    since: date | None = None
    until: date | None = None


class Matches(Struct, frozen=True):
    """The articles that two sides have about the same events."""

    by: str | None
    sides: tuple[str, str]  # the paths of sources, or the column's values in lower case; sorted
    fingerprint: str  # of the documents that the sides had
    pairs: list[tuple[str, str, float]]


class Comparison(Struct, frozen=True, kw_only=True):
    sides: Rows  # each with its keywords, and its places on the two maps
    pairs: Rows  # each two sides: the events that they share, and whether their words differ
    topics: Rows  # each side's keywords within each topic
    matches: Rows
    left_out: list[str]  # the names that were taken to be the sides' own

    @property
    def differ(self) -> bool:
        return any(pair["differ"] for pair in self.pairs)
