"""A document with its evidence highlighted, and a whole thread."""

import asyncio
import re
from functools import partial
from pathlib import PurePath

import htpy as h

from kbuild.records.rows import Row
from kbuild.web.lists import MORE_ROWS, listing, thread_entry
from kbuild.web.markup import box, joined, link, show

_AROUND = 60_000  # characters each side of the evidence; a browser takes seconds to lay out a book


def document_details(row: Row) -> list[h.Node]:
    place = h.span(title=row["path"])[
        PurePath(row["path"] or "").name, row["kind"] != "message" and row["key"] and f", row {row['key']}"
    ]
    people = {field: [p for p in row["correspondents"] if p["field"] == field] for field in ("from", "to", "cc", "bcc")}
    header = [
        [f"{field} ", joined((link(p["id"], p["name"]) for p in some), ", ")] for field, some in people.items() if some
    ]
    return [row["date"] and str(row["date"]), *header, place]


def highlighted(text: str, spans: list[tuple[int, int]], first: int, last: int) -> list[h.Node]:
    """The text from `first` to `last`, with the spans marked. They are in order."""
    parts: list[h.Node] = []
    for start, end in spans:
        if first <= start < min(end, last):
            sentence = text[start : min(end, last)].rstrip()
            parts += [text[first:start], h.mark[sentence]]
            first = start + len(sentence)
    return [*parts, text[first:last]]


async def document_body(row: Row, span: tuple[int, int], quote: str) -> None:
    text = row["text"] or ""
    if quote.strip() and (found := re.search(r"\s+".join(map(re.escape, quote.split())), text)):
        span = found.span()
    spans = [span] if span[1] > span[0] else row["spans"]
    middle = spans[0][0] if spans else span[0]
    first, last = max(0, middle - _AROUND), max(0, middle) + _AROUND
    lists = await asyncio.gather(
        *([listing("thread", 30, message=row["id"])] if row["kind"] == "message" else []),
        listing("stated-in", 25, document=row["id"]),
    )
    earlier = first > 0 and h.p[link(row["id"], "Earlier text", start=max(0, first - _AROUND))]
    later = last < len(text) and h.p[link(row["id"], "Later text", start=last + _AROUND)]
    body = highlighted(text, spans, first, last) if text.strip() else h.span(".muted")["It has no text of its own."]
    metadata = (
        row["metadata"]
        and h.section(".card")[
            h.h2["Metadata"], h.ul(".chips")[(h.li(".chip")[item[:200]] for item in row["metadata"][:30])]
        ]
    )
    with box("columns"):
        show(h.article(".card")[earlier, h.div(".text", dir="auto")[body], later])
        show(*(one.card() for one in lists), metadata or None).classes("stack")


async def thread_body(message: str) -> None:
    thread = await listing("thread", MORE_ROWS, message=message)
    show(thread._replace(draw=partial(thread_entry, message=message, whole=True)).card()).classes("narrow")
