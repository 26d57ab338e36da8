"""Telling what a user wants summarised."""

import os
import re
from collections.abc import Callable
from typing import NamedTuple

from kbuild.api.topic_names import find_topic
from kbuild.errors import NameNotResolvedError, NotLearnedError, UsageError
from kbuild.records.rows import ALL_ROWS, SUGGESTIONS, Row
from kbuild.records.summaries import CONCEPT, DOCUMENT, FILE, THREAD, TOPIC
from kbuild.store.runner import Runner

_ID = re.compile(f"({DOCUMENT}|{CONCEPT}|{TOPIC}):[0-9a-f]{{16}}")
_PATH = re.compile(r"/|\.[a-z]{2,5}$")  # concepts that are spelt a little like it would be no help


class Subject(NamedTuple):
    kind: str
    name: str
    nodes: list[str]


def subject_called(runner: Runner, name: str, of: str | None) -> Subject:
    """Without `of`, the first kind that has the name."""
    if found := _ID.fullmatch(name):
        kind = of or found[1]
        if kind != found[1] and (found[1], kind) != (DOCUMENT, THREAD):
            raise UsageError(f"{name} is the id of a {found[1]}, and of no {kind}. Leave out --of.")
        return _of_node(runner, kind, name)
    if not name.strip():
        raise UsageError("The name is blank. Give a file, concept, topic, title or subject.")
    misses: list[NameNotResolvedError] = []
    for kind in [of] if of else _FINDERS:
        try:
            return _FINDERS[kind](runner, name, bool(of))
        except NameNotResolvedError as miss:
            if of or "several" in str(miss).rpartition(repr(name))[2]:
                raise
            misses.append(miss)
        except NotLearnedError:
            if of:
                raise
    if os.path.isdir(name):  # noqa: PTH112  # a long title is no error here
        raise UsageError(f"{name} is a folder. Give a file in it, or load it and summarise a topic or a concept.")
    if _PATH.search(name):
        misses = []
    suggestions = [suggestion for miss in misses for suggestion in miss.suggestions][:SUGGESTIONS]
    cure = "Try one of these." if suggestions else "Check the name or path."
    raise NameNotResolvedError(f"No file, concept, topic, document or thread is called {name!r}. {cure}", suggestions)


def stored_file(runner: Runner, name: str, _asked: bool = True) -> Subject:
    rows = [row for row in runner.run("document-lookup", name=name, limit=ALL_ROWS) if row["by_file"]]
    paths = sorted({row["path"] for row in rows if row["path"].endswith(f"/{name}")})
    if len(paths) > 1:
        raise NameNotResolvedError(f"{name!r} names several files. Give the path of one.", paths[:SUGGESTIONS])
    if not rows:
        raise NameNotResolvedError(f"No file is called {name!r}. Check the path.", [])
    return Subject(FILE, name, [row["id"] for row in rows])


def _document(runner: Runner, name: str, asked: bool) -> Subject:
    """A subject line means its thread, unless a document is asked for."""
    rows = [row for row in runner.run("document-lookup", name=name, limit=SUGGESTIONS) if asked or not row["message"]]
    if len(rows) > 1:
        raise NameNotResolvedError(f"{name!r} names several documents. Give the id of one.", list(map(_listed, rows)))
    if not rows:
        raise NameNotResolvedError(f"No document is called {name!r}. `kbuild search` finds documents.", [])
    return Subject(DOCUMENT, rows[0]["name"], [rows[0]["id"]])


def _listed(row: Row) -> str:
    return f"{row['name']} ({row['date'] or row['path']}): {row['id']}"


def _of_node(runner: Runner, kind: str, node: str) -> Subject:
    if not (names := runner.run("names", ids=[node])[0]["names"]):
        raise NameNotResolvedError(f"No {kind} has the id {node}. Give its name.", [])
    return Subject(kind, names[0], [node])


_FINDERS: dict[str, Callable[[Runner, str, bool], Subject]] = {
    CONCEPT: lambda runner, name, _: _of_node(runner, CONCEPT, runner.concept_id(name)),
    TOPIC: lambda runner, name, _: _of_node(runner, TOPIC, find_topic(runner, name, groups=True).id),
    FILE: stored_file,
    DOCUMENT: _document,
    THREAD: lambda runner, name, _: _of_node(runner, THREAD, runner.thread_id(name)),
}
