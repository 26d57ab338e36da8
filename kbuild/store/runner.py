"""Running library queries on what users type: names for concepts, text for numbers and dates."""

import os
import re
from collections.abc import Mapping
from typing import Any

import msgspec

from kbuild.errors import NameNotResolvedError, UsageError
from kbuild.records.checks import check_choice, check_range
from kbuild.records.curation import is_address
from kbuild.records.graph import node_id
from kbuild.records.rows import SUGGESTIONS, Row, Rows
from kbuild.store.database import Database
from kbuild.store.library import Parameter, named_query
from kbuild.store.periods import period

_PLAIN_TYPES = {"text": str, "integer": int, "number": float, "boolean": bool}
_LONGEST_TEXT = 10_000  # characters
_ID = re.compile(r"[a-z]+:[0-9a-f]{16}")


class Runner:
    def __init__(self, database: Database) -> None:
        self.database = database

    def run(self, name: str, /, **arguments: Any) -> Rows:
        return self.database.rows(named_query(name).text, self.bind(name, arguments))

    def columns(self, name: str, /, **arguments: Any) -> list[Row]:
        """For a query that returns long lists of plain values, which need no conversion."""
        return [dict(record) for record in self.database.read(named_query(name).text, **self.bind(name, arguments))]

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
                if len(items) > parameter.most:
                    raise UsageError(f"{len(items):,} {key} are too many. Give at most {parameter.most:,}.")
                plain = parameter.type == "text[]" and all(isinstance(item, str) for item in items)
                values[key] = list(items) if plain else [self._convert(parameter, item) for item in items]
            else:
                values[key] = value if value is None else self._convert(parameter, value)
        if values.get("since") and values.get("until") and values["since"] > values["until"]:
            raise UsageError(f"The period ends on {values['until']}, before it begins. Swap --since and --until.")
        return values

    def lookup(self, name: str) -> Rows:
        return self.run("lookup", name=" ".join(name.split()), limit=SUGGESTIONS)

    def node_id(self, name: str) -> str:
        """Any node's id; else, in turn, the name of a concept, a topic, code, a source, a correspondent or an item."""
        if _ID.fullmatch(name):
            return name
        try:
            return self.concept_id(name)
        except NameNotResolvedError:
            if topics := self.run("topic-lookup", name=name.strip()):
                return str(topics[0]["id"])
            if self.run("code-lookup", name=name, limit=1):
                return self.code_id(name)
            if source := self._source_called(name):
                return str(source["id"])
            if self.means_correspondent(name):
                return self.correspondent_id(name)
            if items := self.run("names", ids=[node_id("Item", name)])[0]["ids"]:
                return str(items[0])
            raise

    def means_correspondent(self, name: str) -> bool:
        return (
            is_address(name)
            or name.startswith("correspondent:")
            or any(row["exact"] for row in self.correspondents(name))
        )

    def correspondents(self, name: str) -> Rows:
        return self.run("correspondent-lookup", name=" ".join(name.strip("<>").split()), limit=SUGGESTIONS)

    def correspondent_id(self, name: str) -> str:
        if _is_id(name, "correspondent"):
            return name
        matches = self.correspondents(name)
        exact = [row for row in matches if row["exact"]]
        if len(exact) == 1:
            return str(exact[0]["id"])
        suggestions = [f"{row['name']}: {row['address']}" for row in exact or matches]
        if exact:
            raise NameNotResolvedError(f"{name!r} names several correspondents. Give the address of one.", suggestions)
        cure = "Try one of these." if suggestions else "`kbuild query correspondents` lists some."
        raise NameNotResolvedError(f"No correspondent is called {name!r}. {cure}", suggestions)

    def thread_id(self, name: str) -> str:
        matches = self.run("threads", name=name, limit=SUGGESTIONS)
        if len(matches) == 1:
            return str(matches[0]["id"])
        if matches:
            suggestions = [
                f"{row['subject']} ({row['first']}, {row['messages']} in all): {row['message_id']}" for row in matches
            ]
            raise NameNotResolvedError(f"{name!r} fits several threads. Give the Message-ID of one.", suggestions)
        raise NameNotResolvedError(f"No message has the id or subject {name!r}. `kbuild thread` lists some.", [])

    def concept_id(self, name: str) -> str:
        """The concept with this id, name or alias. The case as typed beats another, and then a name beats an alias."""
        if _is_id(name, "concept"):
            return name
        matches = self.lookup(name)
        if _first_is_closest(matches):
            return str(matches[0]["id"])
        if matches:
            suggestions = [f"{described(row)}: {row['id']}" for row in matches]
            raise NameNotResolvedError(f"{name!r} names several concepts. Give the id of one.", suggestions)
        suggestions = [described(row) for row in self.run("find", name=name, limit=SUGGESTIONS)]
        cure = "Try one of these." if suggestions else "`kbuild query leading-concepts` lists some."
        raise NameNotResolvedError(f"No concept is called {name!r}. {cure}", suggestions)

    def code_id(self, name: str) -> str:
        """The class, module or function whose qualified name ends so. The case as typed beats another."""
        if _is_id(name, "code"):
            return name
        matches = self.run("code-lookup", name=name, limit=SUGGESTIONS)
        if _first_is_closest(matches):
            return str(matches[0]["id"])
        rows = matches or self.run("code-find", name=name, limit=SUGGESTIONS)
        suggestions = [f"{row['name']} ({row['language']} {row['kind']}): {row['id']}" for row in rows]
        if matches:
            raise NameNotResolvedError(f"{name!r} fits several definitions. Give the full name or id.", suggestions)
        cure = "Try one of these." if suggestions else "`kbuild code central` lists some."
        raise NameNotResolvedError(f"No class, module or function is called {name!r}. {cure}", suggestions)

    def _convert(self, parameter: Parameter, value: Any) -> Any:
        if isinstance(value, str) and len(value) > _LONGEST_TEXT:
            raise UsageError(f"The {parameter.name} has {len(value):,} characters. Give at most {_LONGEST_TEXT:,}.")
        match parameter.type.removesuffix("[]"):
            case "concept":
                return self.concept_id(str(value))
            case "code":
                return self.code_id(str(value))
            case "source":
                return self._source(str(value))
            case "correspondent":
                return self.correspondent_id(str(value))
            case "thread":
                return self.thread_id(str(value))
            case "node":
                return self.node_id(str(value))
            case "since" | "until":
                return period(parameter.name, value)[parameter.type == "until"]
            case plain:
                try:
                    converted: Any = msgspec.convert(value, _PLAIN_TYPES[plain], strict=False)
                except msgspec.ValidationError:
                    raise UsageError(f"{parameter.name} cannot be {value!r}. Give it as {plain}.") from None
                if plain in ("integer", "number"):
                    check_range(parameter.name, converted, 0, parameter.most)
                if parameter.choices:
                    check_choice(parameter.name, converted, parameter.choices)
                return converted

    def _source(self, name: str) -> str:
        if source := self._source_called(name):
            # Several sources may share a name, and then the filter takes them all.
            return str(source["name" if name.casefold() == source["name"].casefold() else "path"])
        known = ", ".join(row["name"] for row in self.run("source-names"))
        raise UsageError(f"There is no source {name!r}. The sources are: {known}.")

    def _source_called(self, name: str) -> Row | None:
        spellings = (name.casefold(), os.path.realpath(os.path.expanduser(name)).casefold())  # noqa: PTH111
        known = sorted(self.run("source-names"), key=lambda row: row["name"] != name)
        return next((row for row in known if {row["name"].casefold(), row["path"].casefold()} & {*spellings}), None)


def _is_id(name: str, label: str) -> bool:
    return name.startswith(f"{label}:") and bool(_ID.fullmatch(name))


def _first_is_closest(matches: Rows) -> bool:
    return len(matches) == 1 or (len(matches) > 1 and matches[0]["closeness"] > matches[1]["closeness"])


def described(concept: Row) -> str:
    count = concept["documents"]
    return f"{concept['name']} ({concept['kind']}, {count} document{'s' * (count != 1)})"
