"""A table of narrower and broader terms, with or without labels."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kbuild.errors import UnusableFileError
from kbuild.read import limits
from kbuild.read.content import naming
from kbuild.read.fields import NO_VALUE, plain_name
from kbuild.read.grids import Table, table_in
from kbuild.records.taxonomy import Example

_ENDS = (("hyponym", "hypernym"), ("narrower", "broader"), ("child", "parent"), ("subclass", "superclass"))
_LABELS = {
    **dict.fromkeys(("1", "1.0", "1,0", "yes", "y", "true", "t"), True),
    **dict.fromkeys(("0", "0.0", "0,0", "no", "n", "false", "f"), False),
    **dict.fromkeys(("?", *NO_VALUE), None),
}


class Pairs(NamedTuple):
    examples: list[Example]  # one for each distinct pair
    probabilities: dict[tuple[str, str], float]  # by `key_of`


def key_of(example: Example) -> tuple[str, str]:
    return example.hyponym.casefold(), example.hypernym.casefold()


def read_pairs(path: Path, *, unlabelled: bool | None = None) -> Pairs:
    """`unlabelled` is the label of every pair in a table that has no column for it. Errors name the file."""
    with naming(path):
        if not (table := table_in(path, lambda cells: bool(_ends(cells)))):
            raise UnusableFileError("It has no columns hyponym and hypernym. Name them in its first row.")
        return _pairs(table, unlabelled)


def _ends(header: Sequence[str]) -> tuple[str, ...]:
    return next((ends for ends in _ENDS if set(ends) <= set(map(plain_name, header))), ())


def _pairs(table: Table, unlabelled: bool | None) -> Pairs:
    limits.check_triples(len(table.rows))
    names, ends = list(map(plain_name, table.header)), _ends(table.header)
    examples: dict[tuple[str, str], Example] = {}
    probabilities = {}
    for number, cells in table.rows:
        row = dict(zip(names, cells, strict=True))
        narrower, broader, label = row[ends[0]], row[ends[1]], row.get("label", "").lower()
        if not (narrower and broader):
            continue  # a root
        if label not in _LABELS:
            raise UnusableFileError(f"Row {number} has the label {label[:40]!r}. Write 1 or 0, or leave it empty.")
        example = Example(narrower, broader, _LABELS[label] if "label" in names else unlabelled)
        earlier = examples.get(key := key_of(example))
        if earlier and {earlier.label, example.label} == {True, False}:
            raise UnusableFileError(f"Row {number} gives an earlier pair the opposite label. Keep one of them.")
        if not earlier or earlier.label is None:
            examples[key] = example
        if (written := row.get("probability", "")).lower() not in NO_VALUE:
            probabilities[key] = _probability(written, number)
    if not examples:
        raise UnusableFileError("It has no pairs. Put one in each row.")
    return Pairs(list(examples.values()), probabilities)


def _probability(written: str, number: int) -> float:
    try:
        value = float(written.replace(",", ".").removesuffix("%")) / (100 if written.endswith("%") else 1)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise UnusableFileError(f"Row {number} has the probability {written[:40]!r}. Give one from 0 to 1.")
    return value
