"""JSON and JSON Lines. Either is accepted under either name, since people mix them up."""

import json
import re
from collections.abc import Iterator

from kbuild.errors import UnusableFileError
from kbuild.read.columns import TEXT_NAMES, NoProseError, count_words, named
from kbuild.read.content import decode
from kbuild.read.fields import TOO_DEEP, flatten, spell
from kbuild.read.tables import Row, read_rows
from kbuild.read.triple_rows import triple_columns
from kbuild.records.texts import Reading, ReadOptions

_DECODER = json.JSONDecoder(strict=False)
# Also comments, Markdown fences, and the brackets of an array that is read record by record.
_BETWEEN_VALUES = re.compile(r"(?:[\s,\]\ufeff\x1e]+|(?:#|//|```)[^\n]*|\[\s*\Z)*+")
_OPENING = re.compile(r'(?:\[\s*)?\{\s*"')
_FIRST_RECORD = re.compile(r"^([ \t]*)(\{.*)", re.MULTILINE)
_LONE_RECORD_WORDS = 25  # fewer, under no name for text, and the object is taken for settings


def read(data: bytes, options: ReadOptions) -> Reading:
    """Read each object as a record."""
    problems: list[str] = []
    values = _values(decode(data, options.encoding), options, problems)
    rows = []
    all_strings = all(isinstance(value, str) for _, value in values)
    for place, value in values:
        try:
            if not (all_strings or isinstance(value, dict)):
                raise UnusableFileError("It is not a JSON object. Write each record as one.")
            rows.append(Row(place, flatten(value) if isinstance(value, dict) else {"text": value}))
        except UnusableFileError as error:
            problems.append(f"{place}: {error}")
    return read_rows(rows, problems, options)


def is_json(text: str) -> bool:
    """Tell whether a table is written as JSON objects."""
    return _OPENING.match(text, _skip(text, 0)) is not None


def _values(text: str, options: ReadOptions, problems: list[str]) -> list[tuple[str, object]]:
    """Return the records of a JSON document, or else of a series of values, each with its place."""
    try:
        document, end = _DECODER.raw_decode(text, _skip(text, 0))
        if _skip(text, end) == len(text):
            return [(f"Record {number}", value) for number, value in enumerate(_records(document, options), 1)]
    except (ValueError, RecursionError):
        pass  # The series finds the fault again, and what can be saved around it.
    return list(series(text, problems))


def series(text: str, problems: list[str]) -> Iterator[tuple[str, object]]:
    """Yield value after value. After a broken one, go on at the next line that opens a record as the first did."""
    text = text if "\n" in text else text.replace("\r", "\n")
    first = _FIRST_RECORD.search(text)
    indent = "[ \\t]*" if not first or first[2].rstrip("\r\t ,").endswith("}") else first[1]
    line = 1
    for piece in re.split(rf"(?m)^(?=\ufeff?{indent}\{{)", text):
        counted = end = 0
        while (start := _skip(piece, end)) < len(piece):
            line, counted = line + piece.count("\n", counted, start), start
            try:
                value, end = _DECODER.raw_decode(piece, start)
            except (ValueError, RecursionError) as error:
                problems.append(_describe(error, line, piece[start:]))
                break
            for item in value if isinstance(value, list) else [value]:
                yield f"Line {line}", item
        line += piece.count("\n", counted)


def _skip(text: str, position: int) -> int:
    found = _BETWEEN_VALUES.match(text, position)
    return found.end() if found else position


def _describe(error: Exception, line: int, rest: str) -> str:
    if isinstance(error, RecursionError):
        return f"Line {line}: {TOO_DEEP}"
    if isinstance(error, json.JSONDecodeError):
        line += rest[: error.pos - (len(error.doc) - len(rest))].rstrip().count("\n")
        return f"Line {line}: It is not valid JSON ({error.msg.removesuffix(' at')}). Correct it."
    return f"Line {line}: It holds a number too long to read. Put quotes around it."


def _records(value: object, options: ReadOptions) -> list[object]:
    """Return the records of a JSON document: an array, an array in an envelope, objects by id, or one object."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    fields = flatten(value)
    own = [name for name in fields if "." not in name and isinstance(fields[name], str)]
    if named(own, TEXT_NAMES) or options.text_column in fields or triple_columns(own, options):
        return [value]
    arrays = [item for item in fields.values() if isinstance(item, list) and item and isinstance(item[0], dict)]
    if arrays:
        return max(arrays, key=lambda array: len(str(array[:100])))
    if len(value) > 1 and all(isinstance(item, dict) for item in value.values()):
        if named(list(value), TEXT_NAMES):  # one object a column, as pandas writes
            return [{name: column.get(key) for name, column in value.items()} for key in next(iter(value.values()))]
        return [{"id": key, **item} for key, item in value.items()]
    if not named(list(fields), TEXT_NAMES) and all(
        count_words(spell(item)) < _LONE_RECORD_WORDS for item in fields.values()
    ):
        raise NoProseError("It holds settings or figures, not prose. If a field is prose, name it with --text-column.")
    return [value]
