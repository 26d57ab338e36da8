"""Library queries as lists: how each draws a row, and a card with its first rows."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath
from typing import Any, NamedTuple

import htpy as h

from kbuild.records.rows import Row, Rows
from kbuild.web.markup import counted, entries, entry, evidence, joined, link, named, period
from kbuild.web.site import ask, href

_FIRST_ROWS = 8
MORE_ROWS = 100


def claim(row: Row) -> h.Node:
    predicate = evidence(row, h.span(".predicate")[row["predicate"]])
    return [link(row["subject_id"], row["subject"]), " ", predicate, " ", link(row["object_id"], row["object"])]


def quotation(row: Row, document: str = "document_id") -> h.Node:
    source = h.cite[joined([row["document"], row["date"] and str(row["date"])])]
    return h.div(".quotation")[evidence(row, [h.q[row["sentence"]], source], document)]


def _fact(row: Row) -> h.Node:
    parts = {"subject": row["subject_id"], "predicate": row["predicate"], "object": row["object_id"]}
    others = h.a(href=href("list", "statements", **parts))[counted(row["count"], "sentence")]
    return entry(claim(row), others if row["count"] > 1 else None, quotation(row))


def _statement(row: Row) -> h.Node:
    stance = [row["modality"], row["speaker"] and f"says {row['speaker']}"]
    predicate = h.span(".predicate")[row["negated"] and h.strong["not "], row["predicate"]]
    said = [row["subject"], " ", predicate, " ", row["object"]]
    return entry(said, joined(stance), quotation(row))


def _counting(column: str, noun: str) -> Callable[[Row], h.Node]:
    return lambda row: entry(named(row), counted(row[column], noun), row.get("summary"))


def _dated(column: str, **parameters: Any) -> Callable[[Row], h.Node]:
    return lambda row: entry(named(row, column, **parameters), str(row["date"] or ""))


def thread_entry(row: Row, message: str = "", *, whole: bool = False) -> h.Node:
    """`message` is the one in view."""
    author, text = row["author"] or "(unknown)", row["text"] or ""
    body = h.div(".text", dir="auto")[text] if whole else h.div(".clamped")[text[:200]]
    title = h.strong[author] if row["id"] == message else link(row["id"], author)
    return entry(title, str(row["sent"] or "")[:16], body, depth=row["depth"])


def _rising(row: Row) -> h.Node:
    return entry(named(row), [counted(row["documents"], "document"), f", {row['before'] or 'none'} before"])


def _exchange(row: Row) -> h.Node:
    people = [link(row["from_id"], row["from"]), " → ", link(row["to_id"], row["to"])]
    return entry(people, counted(row["messages"], "message"), row["subject"])


def _together(row: Row) -> h.Node:
    return entry(quotation({**row, "sentence": row["passage"]}, "id"))


def _skipped(row: Row) -> h.Node:
    cause = h.div(".clamped", title=row["cause"])[row["cause"]]
    return entry(h.span(title=row["path"])["/".join(PurePath(row["path"]).parts[-2:])], below=cause)


def _cause(row: Row) -> h.Node:
    examples = h.details[
        h.summary[", ".join(row["suffixes"]) or "Examples"], h.ul[(h.li[path] for path in row["examples"])]
    ]
    return entry(h.div(".clamped", title=row["cause"])[row["cause"]], counted(row["files"], "file"), examples)


def _source(row: Row) -> h.Node:
    name = h.a(href=href("node", name=row["source"]), title=row["source"])[PurePath(row["source"]).name]
    counts = [counted(row[column], column[:-1]) for column in ("files", "documents", "duplicates") if row[column]]
    skipped = h.a(href=href("list", "skipped", source=row["source"]))[f"{row['skipped']:,} skipped"]
    return entry(name, row["missing"] and "missing at the last load", joined([*counts, row["skipped"] and skipped]))


LISTS: dict[str, tuple[str, Callable[[Row], h.Node]]] = {
    "sources": ("Sources", _source),
    "skipped-causes": ("Skipped", _cause),
    "skipped": ("Skipped files", _skipped),
    "leading-concepts": ("Leading concepts", _counting("documents", "document")),
    "correspondents": ("Busiest correspondents", _counting("sent", "message")),
    "central-code": ("Central code", _counting("dependents", "dependent")),
    "rising": ("Trends", _rising),
    "threads": ("Threads", lambda row: entry(named(row, "subject"), counted(row["messages"], "message"), period(row))),
    "topic-concepts": ("Concepts", _counting("items", "item")),
    "facts": ("Facts", _fact),
    "statements": ("Statements", _statement),
    "stated-in": ("Facts in this text", lambda row: entry(claim(row))),
    "related": ("Associates", lambda row: entry(named(row), f"{row['count']:,} together")),
    "documents": ("Documents", _dated("document")),
    "experts": ("Who writes about it", _counting("messages", "message")),
    "exchanges": ("Who writes to whom", _exchange),
    "together": ("Documents that mention both", _together),
    "known-as": ("In the mail", lambda row: entry(named(row), row["address"])),
    "concept-of": ("In the texts", _counting("documents", "document")),
    "code-about": ("Code about it", _counting("mentions", "mention")),
    "contacts": ("Contacts", lambda row: entry(named(row), f"{row['to']:,} to, {row['from']:,} from")),
    "writes-about": ("Writes about", _counting("messages", "message")),
    "messages": ("Latest messages", _dated("subject")),
    "said-of": ("What others say", lambda row: entry(quotation(row, "id"))),
    "thread": ("Thread", thread_entry),
    "hierarchy": ("Hierarchy", lambda row: entry(named(row), row["relation"])),
    "code-members": ("Members", _counting("users", "use")),
    "dependencies": ("Depends on", lambda row: entry(named(row), ", ".join(row["types"]).lower())),
    "dependents": ("Dependents", lambda row: entry(named(row), counted(row["depth"], "step"))),
    "code-concepts": ("Concepts", _counting("mentions", "mention")),
    "code-documents": ("Named in", _dated("document")),
    "discussed": (
        "Who wrote of it",
        lambda row: entry(named(row, "person"), counted(row["messages"], "message"), row["subject"]),
    ),
    "authors": ("Authors", lambda row: entry(named(row, "author"), counted(row["commits"], "commit"))),
    "links": ("Links", lambda row: entry(f"{row['source']} → {row['target']}", f"{row['weight']:g}")),
    "members": ("Members", lambda row: entry(named(row), row["group"])),
    "bridges": (
        "Bridges",
        lambda row: entry(named(row), f"ties of {round(row['to_first'], 1):g} and {round(row['to_second'], 1):g}"),
    ),
}


class Listing(NamedTuple):
    query: str
    parameters: dict[str, Any]
    rows: Rows
    limit: int
    draw: Callable[[Row], h.Node]

    def card(self, empty: str | None = None) -> h.Node:
        """Nothing if it has no rows, unless `empty` says why that may be."""
        if not self.rows and not empty:
            return None
        title = LISTS[self.query][0]
        more = href("list", self.query, **self.parameters, limit=max(MORE_ROWS, 4 * self.limit))
        return h.section(".card", aria_label=title)[
            h.h2[title, to_browser(self.query, **self.parameters, limit=self.limit)],
            entries(map(self.draw, self.rows[: self.limit]), empty or ""),
            len(self.rows) > self.limit and h.a(".more", href=more)["Show more"],
        ]


async def listing(query: str, /, limit: int = _FIRST_ROWS, **parameters: Any) -> Listing:
    draw = LISTS[query][1]
    if query == "documents":
        draw = _dated("document", concept=parameters.get("concept"))
    elif query == "thread":
        draw = partial(thread_entry, message=parameters.get("message", ""))
    return Listing(query, parameters, await ask(query, **parameters, limit=limit + 1), limit, draw)


def to_browser(query: str, /, **parameters: Any) -> h.Node:
    return h.a(".cypher", href=href("cypher", query, **parameters), title="Open in Neo4j Browser")["Cypher"]
