"""The small parts of a view. Text reaches the page through htpy, which escapes it, or as the text of an element."""

from collections.abc import Callable, Iterable
from typing import Any

import htpy as h
from nicegui import ui

from kbuild.records.rows import Row
from kbuild.store.schema import NODES
from kbuild.web.site import href

PALETTE = (
    *("#4c8bf5", "#f08c3a", "#3fae6a", "#e5566b", "#9a72e0", "#22aec4"),
    *("#d9ae1c", "#de6fbb", "#8fae3a", "#b07a55", "#5f6fd0", "#2f9486"),
)
GREY = "#98a1b0"
_BY_LABEL = {label.lower(): node for label, node in NODES.items()}


def show(*content: h.Node) -> ui.html:
    return ui.html(str(h.fragment[content]))


def box(classes: str, tag: str = "div") -> ui.element:
    return ui.element(tag).classes(classes)


def card(title: str) -> ui.element:
    with box("card", "section") as section:
        section.props["aria-label"] = title
        show(h.h2[title])
    return section


def button(label: str, action: Callable[..., Any] | None = None, *, primary: bool = False) -> ui.button:
    made = ui.button(label, on_click=action, color="primary" if primary else None)
    return made.props("no-caps unelevated dense :ripple=false").classes("" if primary else "plain")


def heading(title: str, *details: h.Node, kind: h.Node = None) -> None:
    ui.page_title(f"{title} · kbuild")
    show(kind, h.h1[title], h.p(".muted")[joined(details)]).classes("heading")


def joined(parts: Iterable[h.Node], separator: str = " · ") -> h.Node:
    return [[separator if number else None, part] for number, part in enumerate(filter(None, parts))]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def period(row: Row) -> str | None:
    return " to ".join(str(day) for day in dict.fromkeys((row["first"], row["last"])) if day) or None


def label_of(node: str) -> str:
    return node.partition(":")[0]


def colour(row: Row) -> str:
    """As in Neo4j Browser."""
    node = _BY_LABEL.get(label_of(row["id"]))
    return node.subtypes.get(row.get("kind") or "", node).colour if node else GREY


def dot(fill: str, meaning: str | None = None) -> h.Node:
    return h.span(".dot", style=f"background: {fill}", title=meaning, aria_hidden="true")


def link(node: str, text: h.Node, **parameters: Any) -> h.Node:
    return h.a(href=href("node", node, **parameters))[text]


def named(row: Row, column: str = "name", **parameters: Any) -> h.Node:
    name = row[column] or "(no title)"
    *owners, own = name.split(".") if label_of(row["id"]) == "code" else [name]
    path = owners and h.span(".muted")[([f"{owner}.", h.wbr] for owner in owners)]
    return link(row["id"], [dot(colour(row), row.get("kind")), path, own], **parameters)


def evidence(row: Row, text: h.Node, document: str = "document_id") -> h.Node:
    """A link to the row's sentence in its document."""
    if row.get("start") is None:
        return link(row[document], text, quote=row["sentence"][:600])
    return link(row[document], text, start=row["start"], end=row["start"] + len(row["sentence"]))


def chips(words: Iterable[str], title: str | None = None) -> h.Node:
    """Each word leads to a search for it."""
    return h.ul(".chips")[
        title and h.li(".muted")[title], (h.li[h.a(".chip", href=href("search", text=word))[word]] for word in words)
    ]


def entry(main: h.Node, aside: h.Node = None, below: h.Node = None, *, depth: int = 0) -> h.Node:
    return h.li(style=f"margin-left: {min(depth, 8) * 0.6:.1f}rem" if depth else None)[
        h.div(".line")[h.span[main], aside and h.span(".aside")[aside]], below and h.div(".below")[below]
    ]


def entries(items: Iterable[h.Node], empty: str = "None.") -> h.Node:
    return h.ul(".entries")[listed] if (listed := list(items)) else h.p(".muted")[empty]


def tabs(links: dict[str, str], current: str) -> h.Node:
    return h.nav(".tabs")[
        (h.a(href=target, aria_current="page" if label == current else None)[label] for label, target in links.items())
    ]
