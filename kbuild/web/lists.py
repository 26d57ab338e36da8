"""Library queries as lists: a card with the first rows, a view with more, and the query itself for Neo4j Browser."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath
from typing import Any, NamedTuple
from urllib.parse import quote

import htpy as h
from nicegui import PageArguments, run, ui

from kbuild.errors import UsageError
from kbuild.records.rows import Row, Rows
from kbuild.web.markup import box, button, counted, entries, entry, evidence, heading, joined, link, named, show
from kbuild.web.site import ask, href, site
from kbuild.web.states import view

_FIRST_ROWS = 8
_MORE_ROWS = 100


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
    stance = [row["negated"] and "denied", row["modality"], row["speaker"] and f"says {row['speaker']}"]
    said = [row["subject"], " ", h.span(".predicate")[row["predicate"]], " ", row["object"]]
    return entry(said, joined(stance), quotation(row))


def _counting(column: str, noun: str) -> Callable[[Row], h.Node]:
    return lambda row: entry(named(row), counted(row[column], noun), row.get("summary"))


def _dated(column: str, **parameters: Any) -> Callable[[Row], h.Node]:
    return lambda row: entry(named(row, column, **parameters), str(row["date"] or ""))


def _message(row: Row, message: str = "") -> h.Node:
    author = row["author"] or "(unknown)"
    opening = h.div(".clamped")[(row["text"] or "")[:200]]
    title = h.strong[author] if row["id"] == message else link(row["id"], author)
    return entry(title, str(row["sent"] or "")[:16], opening, depth=row["depth"])


def _skipped(row: Row) -> h.Node:
    cause = h.div(".clamped", title=row["cause"])[row["cause"]]
    return entry(h.span(title=row["path"])["/".join(PurePath(row["path"]).parts[-2:])], below=cause)


def _source(row: Row) -> h.Node:
    name = h.a(href=href("node", name=row["source"]), title=row["source"])[PurePath(row["source"]).name]
    counts = [counted(row[column], column[:-1]) for column in ("files", "documents", "duplicates") if row[column]]
    return entry(name, row["missing"] and "missing at the last load", joined(counts))


_LISTS: dict[str, tuple[str, Callable[[Row], h.Node]]] = {
    "sources": ("Sources", _source),
    "skipped": ("Skipped", _skipped),
    "leading-concepts": ("Leading concepts", _counting("documents", "document")),
    "correspondents": ("Busiest correspondents", _counting("sent", "message")),
    "central-code": ("Central code", _counting("dependents", "dependent")),
    "facts": ("Facts", _fact),
    "statements": ("Statements", _statement),
    "stated-in": ("Facts in this text", lambda row: entry(claim(row))),
    "related": ("Associates", lambda row: entry(named(row), f"{row['count']:,} together")),
    "documents": ("Documents", _dated("document")),
    "experts": ("Who writes about it", _counting("messages", "message")),
    "known-as": ("In the mail", lambda row: entry(named(row), row["address"])),
    "concept-of": ("In the texts", _counting("documents", "document")),
    "code-about": ("Code about it", _counting("mentions", "mention")),
    "contacts": ("Contacts", lambda row: entry(named(row), f"{row['to']:,} to, {row['from']:,} from")),
    "writes-about": ("Writes about", _counting("messages", "message")),
    "messages": ("Latest messages", _dated("subject")),
    "said-of": ("What others say", lambda row: entry(quotation(row, "id"))),
    "thread": ("Thread", _message),
    "hierarchy": ("Hierarchy", lambda row: entry(named(row), row["relation"])),
    "code-members": ("Members", _counting("users", "use")),
    "dependencies": ("Depends on", lambda row: entry(named(row), ", ".join(row["types"]).lower())),
    "dependents": ("Dependents", lambda row: entry(named(row), counted(row["depth"], "step"))),
    "code-concepts": ("Concepts", _counting("mentions", "mention")),
    "code-documents": ("Named in", _dated("document")),
    "authors": ("Authors", lambda row: entry(named(row, "author"), counted(row["commits"], "commit"))),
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

    def entries(self) -> h.Node:
        draw = _LISTS[self.query][1]
        if self.query == "documents":
            draw = _dated("document", concept=self.parameters["concept"])
        elif self.query == "thread":
            draw = partial(_message, message=self.parameters["message"])
        return entries(map(draw, self.rows[: self.limit]))

    def card(self, empty: str | None = None) -> h.Node:
        """Nothing if it has no rows, unless `empty` says why that may be."""
        if not self.rows and not empty:
            return None
        title = _LISTS[self.query][0]
        more = href("list", self.query, **self.parameters, limit=max(_MORE_ROWS, 4 * self.limit))
        return h.section(".card", aria_label=title)[
            h.h2[title, to_browser(self.query, **self.parameters, limit=self.limit)],
            self.entries() if self.rows else h.p(".muted")[empty],
            len(self.rows) > self.limit and h.a(".more", href=more)["Show more"],
        ]


async def listing(query: str, /, limit: int = _FIRST_ROWS, **parameters: Any) -> Listing:
    return Listing(query, parameters, await ask(query, **parameters, limit=limit + 1), limit)


def to_browser(query: str, /, **parameters: Any) -> h.Node:
    return h.a(".cypher", href=href("cypher", query, **parameters), title="Open in Neo4j Browser")["Cypher"]


@view
async def list_view(query: str, arguments: PageArguments) -> None:
    parameters = dict(arguments.query_parameters)
    limit = parameters.pop("limit", str(_MORE_ROWS))
    if query not in _LISTS or not limit.isdecimal():
        raise UsageError("There is no such list. Check the address.")
    found = await listing(query, int(limit), **parameters)
    [nodes] = await ask("names", ids=[value for value in parameters.values() if ":" in value])
    names = dict(zip(nodes["ids"], nodes["names"], strict=True))
    heading(
        _LISTS[query][0],
        *(link(value, names[value]) if value in names else f"{key} {value}" for key, value in parameters.items()),
    )
    show(found.card("There are none.")).classes("narrow")


@view
async def cypher_view(query: str, arguments: PageArguments) -> None:
    given = dict(arguments.query_parameters)
    if query == "summary":
        cypher = (await run.io_bound(site.kb.summarize, given.get("node", ""), of=given.get("of"))).query or ""
    else:
        cypher = await run.io_bound(site.kb.filled_query, query, given)
    browser = await run.io_bound(site.browser)
    heading("Open in Neo4j Browser", ["The query ", h.code[query], ", with this view's values written in"])
    with box("actions"):
        opener = button("Open in Neo4j Browser", primary=True).props("target=_blank")
        opener.props["href"] = f"{browser.url}&cmd=edit&arg={quote(cypher, safe='')}"
        for label, text in (("Copy the password", browser.password), ("Copy the query", cypher)):
            if text:
                button(label, partial(_copy, text))
    show(h.p(".muted")[f"Browser asks once for the password of {browser.user}."], h.pre(".card")[cypher]).classes(
        "stack"
    )


def _copy(text: str) -> None:
    ui.clipboard.write(text)
    ui.notify("Copied")
