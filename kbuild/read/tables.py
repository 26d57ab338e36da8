"""A table of documents or triples, whatever its format, turned into records."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from html import unescape
from typing import NamedTuple

from kbuild.errors import UnusableFileError
from kbuild.read import limits
from kbuild.read.columns import NoProseError, count_words, find_columns, names_a_role
from kbuild.read.dates import day_first_in, is_number, parse_day
from kbuild.read.fields import NO_VALUE, metadata_of, short, spell
from kbuild.read.layout import tidy
from kbuild.read.triple_rows import KIND as TRIPLES
from kbuild.read.triple_rows import ROLES, triple_columns, triples_in
from kbuild.records.texts import Reading, ReadOptions, Text

HEADER_WITHIN = 50  # rows
TOO_MANY_CELLS = "It has more cells than the header. Put quotes around its text."
_MARKUP = re.compile(r"</(?:p|div|a|span|b|i|em|strong|li|h\d)>|<br ?/?>")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|[lr][sd]quo|[mn]dash|#\d{2,5}|#x[0-9a-fA-F]{2,4});")
_CAUSES_LISTED, _PLACES_LISTED = 100, 9

Cells = tuple[int, Sequence[object]]  # a row's number in its file, and its cells
IsHeader = Callable[[Sequence[str]], bool]


class Row(NamedTuple):
    """One row: its place for messages, and its values by column."""

    place: str
    fields: dict[str, object]


def read_rows(rows: Sequence[Row], problems: Sequence[str], options: ReadOptions) -> Reading:
    """Return a record for each row that has text. `problems` tells of rows that were lost before."""
    if not rows:
        raise NoProseError(problems[0] if problems else "The table has no rows. Add some, or leave it out.")
    problems = list(problems)
    if triples := triples_in(rows, problems, options):
        return Reading(texts=[], triples=triples, problems=by_cause(problems))
    columns = find_columns([row.fields for row in rows], options)
    dates = [short(row.fields.get(columns.date or "")) for row in rows]
    day_first = day_first_in(dates, options.day_first)
    days = {value: parse_day(value, day_first=day_first) for value in set(dates)}
    texts: list[Text] = []
    keys = _Keys()
    for number, ((place, fields), spelled) in enumerate(zip(rows, dates, strict=True), 1):
        rest = dict(fields)
        if days[spelled] or spelled.lower() in NO_VALUE:
            rest.pop(columns.date or "", None)
        else:
            problems.append(f"{place}: {spelled[:40]!r} is no date, so the record has none. Write it as YYYY-MM-DD.")
        for column in (columns.text, columns.title, columns.id):
            rest.pop(column or "", None)
        try:
            texts.append(
                Text(
                    text=_text_of(spell(fields.get(columns.text)), columns.text),
                    title=short(_without_markup(spell(fields.get(columns.title or "")))),
                    metadata=metadata_of(rest),
                    day=days[spelled],
                    key=keys.unique(short(fields.get(columns.id or "")) or str(number)),
                )
            )
        except UnusableFileError as error:
            problems.append(f"{place}: {error}")
    if not texts:
        raise NoProseError(problems[-1])
    return Reading(texts=texts, problems=by_cause(problems))


def by_cause(problems: list[str]) -> list[str]:
    """Return one entry a cause, with the first places that have it."""
    places: dict[str, list[str]] = {}
    for place, _, cause in (problem.partition(": ") for problem in problems):
        places.setdefault(cause, []).append(place)
    listed = []
    for cause, (first, *others) in places.items():
        numbers = "".join(f", {place.rpartition(' ')[2]}" for place in others[:_PLACES_LISTED])
        more = f" and {len(others) - _PLACES_LISTED:,} more" if len(others) > _PLACES_LISTED else ""
        listed.append(f"{first}{numbers}{more}: {cause}")
    rest = sum(map(len, list(places.values())[_CAUSES_LISTED:]))
    return [*listed[:_CAUSES_LISTED], f"{rest:,} more rows have problems."] if rest else listed


def read_grid(grid: Sequence[Cells], problems: Sequence[str], options: ReadOptions, unit: str) -> Reading:
    """Read rows of cells, whose header may lie under title rows or be missing. `unit` is what numbers count."""
    grid = [(number, cells) for number, cells in grid if any(spell(cell).strip() for cell in cells)]
    if not grid:
        return read_rows([], problems, options)
    start = find_header([cells for _, cells in grid[: 2 * HEADER_WITHIN]], names_columns(options))
    header = [short(cell) for cell in grid[start][1]]
    if options.kind == TRIPLES and len(header) == len(ROLES) and not triple_columns(header, options):
        header, start = list(ROLES), start - 1
    elif not _is_header(header, options):
        header, start = [""] * len(header), start - 1
    keys = _Keys()
    names = [keys.unique(name or f"column {place}") for place, name in enumerate(header, 1)]
    rows, problems = [], list(problems)
    for number, cells in grid[start + 1 :]:
        if any(spell(cell).strip() for cell in cells[len(names) :]):
            problems.append(f"{unit} {number}: {TOO_MANY_CELLS}")
        elif short(cells[0]) != header[0] or list(map(short, cells)) != header:
            rows.append(Row(f"{unit} {number}", dict(zip(names, cells, strict=False))))
    return read_rows(rows, problems, options)


def find_header(rows: Sequence[Sequence[object]], is_header: IsHeader) -> int:
    """Return the index of the row at which the table proper starts."""
    filled = [[text for cell in row if (text := spell(cell).strip())] for row in rows]
    usual = max(Counter(map(len, filled)).items(), key=lambda item: (item[1] * item[0], item[0]))[0]
    wide = [index for index, cells in enumerate(filled[:HEADER_WITHIN]) if len(cells) >= usual - (usual > 3)]
    for index, cells in enumerate(filled[: wide[0] + 4 if wide else HEADER_WITHIN]):
        if 2 * len(cells) > usual and is_header(cells) and _are_labels(cells):
            return index
    return wide[0] if wide else 0


def names_columns(options: ReadOptions) -> IsHeader:
    """Return a test of whether cells name a column of text, or the three of a triple."""
    return lambda cells: any(names_a_role(cell, options) for cell in cells) or bool(triple_columns(cells, options))


def _are_labels(cells: Sequence[str]) -> bool:
    """A header may hold a survey's questions, but no sentences or dates."""
    return not any(
        (count_words(cell) >= 5 and cell.endswith((".", "!")))
        or count_words(cell) > 30
        or (not is_number(cell) and parse_day(cell))
        for cell in cells
    )


def _is_header(cells: Sequence[str], options: ReadOptions) -> bool:
    if names_columns(options)(cells):
        return True
    return _are_labels(cells) and not (any(map(is_number, cells)) and max(map(count_words, cells)) >= 5)


def _without_markup(value: str) -> str:
    """Exports from web sites leave tags and entities in their cells."""
    if "<" in value and _MARKUP.search(value):
        from kbuild.read.markup import parse, text_of

        return text_of(parse(re.sub(r"\n\s*\n", "<p>", value)))
    return _ENTITY.sub(lambda found: unescape(found[0]), value) if "&" in value else value


def _text_of(value: str, column: str) -> str:
    limits.check_length(len(value))
    text = tidy(_without_markup(value))
    if len(text) < 5 and text.lower() in NO_VALUE:
        raise UnusableFileError(f"It has no text in {short(column)!r}. Fill it in, or delete the row.")
    return text


class _Keys:
    """Hands out each key once, and numbers its repeats."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def unique(self, key: str) -> str:
        while self._uses[key]:
            self._uses[key] += 1
            key = f"{key}#{self._uses[key]}"
        self._uses[key] = 1
        return key
