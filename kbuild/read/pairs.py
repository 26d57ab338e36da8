"""A table of narrower and broader terms, with or without labels: CSV, TSV or xlsx."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

from python_calamine import CalamineError

from kbuild.errors import UnusableFileError
from kbuild.read import check_file, content, delimited, limits, sheets
from kbuild.read.fields import plain_name, short
from kbuild.read.tables import Cells
from kbuild.records.taxonomy import Example
from kbuild.records.texts import ReadOptions

_ENDS = (("hyponym", "hypernym"), ("narrower", "broader"), ("child", "parent"), ("subclass", "superclass"))
_LABELS = {
    **dict.fromkeys(("1", "1.0", "1,0", "yes", "y", "true", "t"), True),
    **dict.fromkeys(("0", "0.0", "0,0", "no", "n", "false", "f"), False),
    **dict.fromkeys(("", "?", "-", "na", "n/a", "nan", "null"), None),
}
_HEADER_WITHIN = 50  # rows


class Pairs(NamedTuple):
    examples: list[Example]  # one for each distinct pair
    probabilities: dict[tuple[str, str], float]  # by `key_of`


def key_of(example: Example) -> tuple[str, str]:
    return example.hyponym.casefold(), example.hypernym.casefold()


def read_pairs(path: Path, *, unlabelled: bool | None = None) -> Pairs:
    """`unlabelled` is the label of every pair in a table that has no column for it. Errors name the file."""
    try:
        check_file(path, ReadOptions(kind="csv"))
        problems: list[str] = []
        for grid in _grids(content.load(path), problems):
            for at, (_, cells) in enumerate(grid[:_HEADER_WITHIN]):
                names = [plain_name(short(cell)) for cell in cells]
                if ends := next((ends for ends in _ENDS if set(ends) <= set(names)), None):
                    if problems:
                        raise UnusableFileError(problems[0])
                    return _pairs(grid[at + 1 :], names, ends, unlabelled)
        raise UnusableFileError("It has no columns hyponym and hypernym. Name them in its first row.")
    except UnusableFileError as error:
        raise UnusableFileError(f"{path}: {error}") from error


def _grids(data: bytes, problems: list[str]) -> list[Sequence[Cells]]:
    if data.startswith(b"PK\x03\x04"):
        try:
            return [list(enumerate(cells, 1)) for cells in sheets.cells_by_sheet(data).values()]
        except (BadZipFile, CalamineError, ValueError) as error:
            raise UnusableFileError("It is damaged, or is no xlsx file. Save it again.") from error
    return [delimited.grid_of(content.decode_document(data, None), ReadOptions(text_column="hyponym"), problems)]


def _pairs(grid: Sequence[Cells], names: list[str], ends: tuple[str, str], unlabelled: bool | None) -> Pairs:
    limits.check_triples(len(grid))
    examples: dict[tuple[str, str], Example] = {}
    probabilities = {}
    for number, cells in grid:
        # An apostrophe in front keeps a spreadsheet from computing a cell.
        row = dict(zip(names, (short(cell).removeprefix("'") for cell in cells), strict=False))
        narrower, broader, label = row.get(ends[0], ""), row.get(ends[1], ""), row.get("label", "").lower()
        if not (narrower and broader) or (plain_name(narrower), plain_name(broader)) == ends:
            continue  # a root, an empty row or a repeated header
        if label not in _LABELS:
            raise UnusableFileError(f"Row {number} has the label {label[:40]!r}. Write 1 or 0, or leave it empty.")
        example = Example(narrower, broader, _LABELS[label] if "label" in names else unlabelled)
        earlier = examples.get(key := key_of(example))
        if earlier and {earlier.label, example.label} == {True, False}:
            raise UnusableFileError(f"Row {number} gives an earlier pair the opposite label. Keep one of them.")
        if not earlier or earlier.label is None:
            examples[key] = example
        if written := row.get("probability"):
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
