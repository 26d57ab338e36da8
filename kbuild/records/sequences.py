"""A document's mentions as one list of integers, so that a whole selection can be fetched at once.

Each integer is the first 60 bits of the concept's id, then two bits: it opens a paragraph, it opens a sentence.
"""

from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import polars as pl
    from numpy.typing import NDArray

_PREFIX = "concept:"
_DIGITS = 15


class Unpacked(NamedTuple):
    """One entry a mention. `concept` counts into `codes`."""

    document: "NDArray[Any]"
    paragraph: "NDArray[Any]"
    sentence: "NDArray[Any]"
    concept: "NDArray[Any]"
    codes: "NDArray[Any]"


def packed(concept_id: "pl.Expr", document: "pl.Expr", paragraph: "pl.Expr", sentence: "pl.Expr") -> "pl.Expr":
    """For mentions in the order of the text."""
    code = concept_id.str.slice(len(_PREFIX), _DIGITS).str.to_integer(base=16)
    first = document.ne_missing(document.shift())
    opens = [(first | unit.ne_missing(unit.shift())).cast(int) for unit in (paragraph, sentence)]
    return code * 4 + opens[0] * 2 + opens[1]


def unpacked(sequences: list[list[int]]) -> Unpacked:
    from itertools import chain

    import numpy as np

    lengths = [len(sequence) for sequence in sequences]
    values = np.fromiter(chain.from_iterable(sequences), np.int64, sum(lengths))
    codes, concept = np.unique(values >> 2, return_inverse=True)
    document = np.repeat(np.arange(len(lengths)), lengths)
    return Unpacked(document, np.cumsum(values >> 1 & 1), np.cumsum(values & 1), concept, codes)


def code_of(concept_id: str) -> int:
    return int(concept_id.removeprefix(_PREFIX)[:_DIGITS], 16)


def id_prefix(code: int) -> str:
    return f"{_PREFIX}{code:0{_DIGITS}x}"
