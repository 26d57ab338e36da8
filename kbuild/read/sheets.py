"""Excel workbooks."""

import io
import re

from msgspec.structs import replace
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from kbuild.errors import UnusableFileError
from kbuild.read import limits
from kbuild.read.columns import NoProseError
from kbuild.read.content import open_package, reading_as
from kbuild.read.fields import short
from kbuild.read.tables import Cells, read_grid
from kbuild.records.texts import Reading, ReadOptions

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]+)(\d+)["'][^<>]*(?<!/)>""")


def read(data: bytes, options: ReadOptions) -> Reading:
    """Read each row of each visible sheet that has a column of prose."""
    readings: dict[str, Reading] = {}
    refusals: dict[str, UnusableFileError] = {}
    for name, grid in grids_by_sheet(data).items():
        try:
            readings[name] = read_grid(grid, [], options, f"Sheet {name!r}, row")
        except UnusableFileError as error:
            refusals[name] = error
    unclear = {name: error for name, error in refusals.items() if not isinstance(error, NoProseError)}
    if not readings:
        raise next(iter((unclear or refusals).values()), NoProseError("Its visible sheets are empty. Leave it out."))
    problems = [f"Sheet {name!r}: {error}" for name, error in unclear.items()]
    problems += [problem for reading in readings.values() for problem in reading.problems]
    texts = [
        replace(text, key=f"{name}/{text.key}") if len(readings) > 1 else text
        for name, reading in readings.items()
        for text in reading.texts
    ]
    triples = [triple for reading in readings.values() for triple in reading.triples]
    return Reading(texts=texts, triples=triples, problems=problems)


def grids_by_sheet(data: bytes) -> dict[str, list[Cells]]:
    """Return the numbered rows of each visible sheet that has any."""
    with reading_as("xlsx"):
        _check_extent(data)
        return _grids(data)


def _grids(data: bytes) -> dict[str, list[Cells]]:
    sheets: dict[str, list[Cells]] = {}
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in workbook.sheets_metadata:
            is_shown = sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
            content = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False) if is_shown else None
            if content is not None and (rows := content.to_python(skip_empty_area=False)):
                sheets[short(sheet.name)] = list(enumerate(rows, 1))
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # Rust's panics are not of type Exception, and have no import.
            raise ValueError(error) from error
        raise
    return sheets


def _check_extent(data: bytes) -> None:
    """A sheet is read as a full rectangle, so one stray cell far away could exhaust the memory."""
    package = open_package(data)
    for part in package.namelist():
        if part.startswith("xl/") and part.endswith(".xml"):
            width = height = 0
            for cell in _FILLED_CELL.finditer(package.read(part)):
                column = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(cell[1])))
                width, height = max(width, column), max(height, int(cell[2]))
            if width * height > limits.SHEET_CELLS:
                raise UnusableFileError(
                    f"A sheet spans more than {limits.SHEET_CELLS:,} cells. Delete stray cells, or save it as CSV."
                )
