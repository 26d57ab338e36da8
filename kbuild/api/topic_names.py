"""Which topic a user means."""

from typing import NamedTuple

from kbuild.errors import NameNotResolvedError, NotLearnedError, UsageError
from kbuild.progress import Progress
from kbuild.records.graph import node_id
from kbuild.records.items import ITEM_KINDS
from kbuild.records.rows import ALL_ROWS, SUGGESTIONS, Row
from kbuild.store.runner import Runner

_BY_KEY = 3  # the least closeness of a match by key or id


class Named(NamedTuple):
    of: str
    id: str
    label: str  # the key: a learned name in the history would outlive the texts that it came from


def root_of(of: str) -> Named:
    return Named(of, node_id("Topic", of), f"{of}/all")


def topics_called(runner: Runner, name: str) -> list[Row]:
    """The topics and groups that fit best: by id or key, else by name."""
    found = runner.run("topic-lookup", name=" ".join(name.split()))
    return [row for row in found if row["closeness"] == found[0]["closeness"]]


def topic_id(runner: Runner, name: str) -> str:
    return find_topic(runner, name).id


def find_topic(runner: Runner, name: str, of: str | None = None, *, groups: bool = False) -> Named:
    """`of` is the tree to try first."""
    found = (topics_called(runner, f"{of}/{name.strip()}") if of else []) or topics_called(runner, name)
    found = [row for row in found if row["of"] == of] or found
    if len(found) > 1:
        raise NameNotResolvedError(f"{name!r} names several topics. Give the key of one.", list(map(_line, found)))
    if found and not groups and found[0]["of"] not in ITEM_KINDS:
        raise UsageError(f"{found[0]['key']} is a group, not a topic. `kbuild topics show` lists the topics.")
    if found:
        return Named(found[0]["of"], found[0]["id"], found[0]["key"])
    if not (topics := runner.run("topics", limit=ALL_ROWS)):
        raise NotLearnedError("topics", "learn topics")
    word = name.strip().lower()
    alike = [row for row in topics if word in " ".join([row["name"], *(row["keywords"] or ())]).lower()]
    cure = "Try one of these." if alike else "`kbuild topics show` lists them."
    raise NameNotResolvedError(f"No topic is called {name!r}. {cure}", list(map(_line, alike[:SUGGESTIONS])))


def topic_meant(runner: Runner, name: str, progress: Progress) -> str | None:
    """The id of the topic or group that `show` and `drill` take a name for. A concept wins, but for letter case."""
    if not (found := topics_called(runner, name)):
        return None
    concepts = [row["name"] for row in runner.lookup(name)] if found[0]["closeness"] < _BY_KEY else []
    if concepts and (name in concepts or name != found[0]["name"]):
        progress.notice(f"This is the concept. For the topic of that name, give {found[0]['key']}.")
        return None
    return find_topic(runner, name, groups=True).id


def checked_name(name: str) -> str:
    from kbuild.read.fields import short

    if not (cleaned := short(name.encode(errors="replace").decode())):
        raise UsageError("A topic's name cannot be blank. Give some words.")
    return cleaned


def _line(row: Row) -> str:
    return f"{row['key']}: {row['name']}"
