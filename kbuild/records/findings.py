"""What extraction finds in one text, and the same for a whole corpus as columns."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from msgspec import Struct

from kbuild.records.mentions import Mention
from kbuild.records.statements import Statement

if TYPE_CHECKING:
    import polars as pl


class Sentence(Struct, kw_only=True):
    start: int
    end: int
    paragraph: int


class Findings(Struct, kw_only=True):
    """A function of the text alone, so it is cached by the text's hash."""

    language: str
    sentences: list[Sentence] = []
    mentions: list[Mention] = []
    statements: list[Statement] = []


@dataclass(frozen=True)
class Corpus:
    """The findings of all distinct texts.

    `documents` has `document` (its row number), `id` and `text`, and is sorted by `id`, so nothing depends on the
    order of loading. Each other frame has the fields of its record, `document`, and the record's position in its
    document as `sentence`, `mention` or `statement`. It is sorted by those two.
    """

    documents: "pl.DataFrame"
    sentences: "pl.DataFrame"
    mentions: "pl.DataFrame"
    statements: "pl.DataFrame"
