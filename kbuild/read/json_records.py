"""JSON and JSON Lines. Either is accepted under either name, since people mix them up."""

import json
import re
from collections.abc import Iterator

from kbuild.errors import UnusableFileError
from kbuild.read import limits
from kbuild.read.columns import TEXT_NAMES, NoProseError, count_words, named
from kbuild.read.content import decode
from kbuild.read.fields import flatten, spell
from kbuild.read.tables import Row, read_rows
from kbuild.records.texts import Reading, ReadOptions

_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff\x1e]+|(?:#|//)[^\n]*)*")
_LONE_RECORD_WORDS = 25  # fewer, under no name for text, and the object is taken for settings


def read(data: bytes, options: ReadOptions) -> Reading:
    """Read each object as a record."""
    problems: list[str] = []
    text = decode(data, options.encoding)
    values = list(_values(text if "\n" in text else text.replace("\r", "\n"), problems))
    if len(values) == 1 and not problems:
        values = [(f"Record {number}", value) for number, value in enumerate(_records(values[0][1], options), 1)]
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


def _values(text: str, problems: list[str]) -> Iterator[tuple[str, object]]:
    """Yield the top-level values. After a broken one, go on at the next line that starts an object."""
    is_lines = re.match(r"[^\n]*\}[ \t\r,]*(?:\n|$)", text[_skip(text, 0) :]) is not None
    position, line, end = 0, 1, 0
    while (start := _skip(text, end)) < len(text):
        line += text.count("\n", position, start)
        position = start
        # An error counts the lines before it, so a line is parsed apart from them.
        stop = (text.find("\n", start) + 1 or len(text)) if is_lines else 0
        try:
            if is_lines:
                value, length = _DECODER.raw_decode(text[start:stop])
                end = start + length
            else:
                value, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            problem = _describe(error, line, is_lines)
            if text[start] == "[" and line == 1 + text.count("\n", 0, _skip(text, 0)) and not is_lines:
                raise UnusableFileError(problem) from error
            problems.append(problem)
            end = stop or text.find("\n{", start) + 1 or len(text)
            is_lines = is_lines or text[end : text.find("\n", end)].rstrip().endswith("}")
        else:
            yield f"Line {line}", value


def _skip(text: str, position: int) -> int:
    found = _BETWEEN_VALUES.match(text, position)
    return found.end() if found else position


def _describe(error: Exception, line: int, is_lines: bool) -> str:
    if isinstance(error, RecursionError):
        return f"Line {line}: Its values are nested more than {limits.NESTING} deep. Flatten them."
    if isinstance(error, json.JSONDecodeError):
        return f"Line {line if is_lines else error.lineno}: It is not valid JSON ({error.msg}). Correct it."
    return f"Line {line}: It holds a number too long to read. Put quotes around it."


def _records(value: object, options: ReadOptions) -> list[object]:
    """Return the records of a JSON document: an array, an array in an envelope, objects by id, or one object."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    fields = flatten(value)
    own = [name for name in fields if "." not in name and isinstance(fields[name], str)]
    if named(own, TEXT_NAMES) or options.text_column in fields:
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
