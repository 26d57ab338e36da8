"""Running library queries on what users type: names for concepts, text for numbers and dates."""

import calendar
import re
from collections.abc import Mapping
from datetime import date, datetime
from pathlib import Path
from typing import Any

import msgspec

from kbuild.errors import NameNotResolvedError, UsageError
from kbuild.records.rows import Row, Rows
from kbuild.store import lucene
from kbuild.store.database import Database
from kbuild.store.library import Parameter, named_query

_PLAIN_TYPES = {"text": str, "integer": int, "number": float, "boolean": bool}
_LARGEST_INTEGER = 2**31 - 1
_SUGGESTIONS = 8
_LONGEST_NAME = 500


class Runner:
    def __init__(self, database: Database) -> None:
        self.database = database

    def run(self, name: str, /, **arguments: Any) -> Rows:
        return self.database.rows(named_query(name).text, self.bind(name, arguments))

    def bind(self, name: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """A value of the right type for each of the query's parameters. An argument of None counts as not given."""
        parameters = named_query(name).parameters
        given = {key: value for key, value in arguments.items() if value is not None}
        if unknown := given.keys() - parameters.keys():
            takes = ", ".join(parameters) or "none"
            raise UsageError(f"The query {name} has no parameter {min(unknown)!r}. It takes: {takes}.")
        values: dict[str, Any] = {}
        for key, parameter in parameters.items():
            value = given.get(key, parameter.default)
            if value is None and parameter.required:
                raise UsageError(f"The query {name} needs --param {key}=VALUE. {parameter.meaning}")
            if value is not None and parameter.type.endswith("[]"):
                items = value if isinstance(value, list | tuple) else [value]
                values[key] = [self._convert(parameter, item) for item in items]
            else:
                values[key] = value if value is None else self._convert(parameter, value)
        return values

    def lookup(self, name: str) -> Rows:
        name = " ".join(name.split())
        return self.run("lookup", name=name, phrase=lucene.phrase(name[:_LONGEST_NAME]), limit=_SUGGESTIONS)

    def concept_id(self, name: str) -> str:
        """The concept with this id, name or alias. A name beats an alias, and the case as typed beats another."""
        if re.fullmatch(r"concept:[0-9a-f]{16}", name):
            return name
        matches = self.lookup(name)
        if matches and (len(matches) == 1 or matches[0]["closeness"] > matches[1]["closeness"]):
            return str(matches[0]["id"])
        if matches:
            suggestions = [f"{_described(row)}: {row['id']}" for row in matches]
            raise NameNotResolvedError(f"{name!r} names several concepts. Give the id of one.", suggestions)
        suggestions = [_described(row) for row in self.run("find", words=name, limit=_SUGGESTIONS)]
        cure = "Try one of these." if suggestions else "`kbuild query leading-concepts` lists some."
        raise NameNotResolvedError(f"No concept is called {name!r}. {cure}", suggestions)

    def _convert(self, parameter: Parameter, value: Any) -> Any:
        match parameter.type.removesuffix("[]"):
            case "concept":
                return self.concept_id(str(value))
            case "source":
                return self._source(str(value))
            case "words":
                return lucene.all_words(str(value))
            case "spelling":
                return lucene.similar_words(str(value))
            case "since" | "until":
                return _period(parameter.name, value)[parameter.type == "until"]
            case plain:
                try:
                    converted: Any = msgspec.convert(value, _PLAIN_TYPES[plain], strict=False)
                except msgspec.ValidationError:
                    raise UsageError(f"{parameter.name} cannot be {value!r}. Give it as {plain}.") from None
                if isinstance(converted, int) and not 0 <= converted <= _LARGEST_INTEGER:
                    raise UsageError(f"{parameter.name} cannot be {value}. Give a number from 0 to {_LARGEST_INTEGER}.")
                return converted

    def _source(self, name: str) -> str:
        known = self.run("source-names")
        for row in known:
            if row["path"] == str(Path(name).expanduser().resolve()):
                return str(row["path"])
        for row in sorted(known, key=lambda row: row["name"] != name):
            if name.casefold() in (row["name"].casefold(), row["path"].casefold()):
                return str(row["name"] if name.casefold() == row["name"].casefold() else row["path"])
        raise UsageError(f"There is no source {name!r}. The sources are: {', '.join(row['name'] for row in known)}.")


def _described(concept: Row) -> str:
    count = concept["documents"]
    return f"{concept['name']} ({concept['kind']}, {count} document{'s' * (count != 1)})"


def _period(name: str, value: Any) -> tuple[date, date]:
    """The first and last day of a year, a month or a day."""
    if isinstance(value, date):
        day = value.date() if isinstance(value, datetime) else value
        return day, day
    try:
        match [int(part) for part in re.split(r"[-/.]", str(value).strip())]:
            case [year] if year >= 1000:
                return date(year, 1, 1), date(year, 12, 31)
            case [year, month] if year >= 1000:
                return date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1])
            case [year, month, day_of_month] if year >= 1000:
                return date(year, month, day_of_month), date(year, month, day_of_month)
    except (ValueError, OverflowError):
        pass
    raise UsageError(f"{name} cannot be {value!r}. Give the year first, as in 2024, 2024-03 or 2024-03-31.")
