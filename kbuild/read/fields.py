"""The values of a record's fields, as text and as metadata."""

import re
from collections.abc import Iterator, Mapping
from datetime import date, datetime, time
from itertools import islice

from kbuild.errors import UnusableFileError
from kbuild.read import limits
from kbuild.read.layout import one_line

NO_VALUE = {"", "-", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "\\n"}  # in lower case
TOO_DEEP = f"Its values are nested more than {limits.NESTING} deep. Flatten them."
_NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W_]+")


def spell(value: object) -> str:
    """Return a value as text, the same whether it came from a spreadsheet, JSON or CSV."""
    if isinstance(value, str):
        return value
    if value is None or isinstance(value, dict) or value != value:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, list):
        return "\n\n".join(spell(item) for item in value if not isinstance(item, dict | list))
    return str(value)


def short(value: object) -> str:
    """Return a value as one clean line within the limit for a field."""
    return one_line(spell(value))[: limits.FIELD_CHARACTERS].rstrip()


def plain_name(column: str) -> str:
    """Return a column's name as lower-case words: `publishedAt` and `Published_at` are both `published at`."""
    return " ".join(_NAME_PART.findall(column)).lower()


def flatten(record: Mapping[str, object], prefix: str = "", depth: int = 0) -> dict[str, object]:
    """Return the fields of a record, with those of nested objects under dotted names."""
    _check_depth(depth)
    flat: dict[str, object] = {}
    for name, value in record.items():
        if isinstance(value, dict):
            flat |= flatten(value, f"{prefix}{name}.", depth + 1)
        else:
            flat[prefix + name] = value
    return flat


def metadata_of(fields: Mapping[str, object]) -> tuple[str, ...]:
    """Return sorted `name=value` entries, one for each value that is not empty."""
    values = islice(_leaves(dict(fields), "", 0), limits.FIELD_VALUES)
    return tuple(sorted({f"{short(name)}={text}" for name, value in values if (text := short(value))}))


def _leaves(value: object, name: str, depth: int) -> Iterator[tuple[str, object]]:
    _check_depth(depth)
    if not value:
        yield name, None if isinstance(value, dict | list) else value
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(item, f"{name}.{key}" if name else key, depth + 1)
    elif isinstance(value, list):
        for item in value:
            yield from _leaves(item, name, depth + 1)
    else:
        yield name, value


def _check_depth(depth: int) -> None:
    if depth > limits.NESTING:
        raise UnusableFileError(TOO_DEEP)
