"""Search, as in SearchPoint: groups of hits stand around a focus, and moving it ranks the hits anew."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import htpy as h
from nicegui import run, ui

from kbuild.records.retrieval import SearchResult
from kbuild.records.rows import Row
from kbuild.web.filters import filter_bar
from kbuild.web.items import kind_tabs
from kbuild.web.markup import GREY, PALETTE, box, button, card, counted, dot, entries, entry, heading, link, named, show
from kbuild.web.site import ask, go, href, names_of, remember, site
from kbuild.web.states import view

_HITS = 20
_RADIUS = 22  # of the circle of groups, in percent of the pad
_LABELS = 1.72  # how much further out their labels stand
_KEYS = {"ArrowLeft": (-0.2, 0), "ArrowRight": (0.2, 0), "ArrowUp": (0, 0.2), "ArrowDown": (0, -0.2)}
_DRAG = f"""e => {{
  if (e.buttons !== 1 || e.target.closest('button')) return;
  const pad = e.currentTarget, area = pad.getBoundingClientRect(), unit = area.width * {_RADIUS / 100};
  pad.setPointerCapture(e.pointerId);
  emit((e.clientX - area.x - area.width / 2) / unit, (area.y + area.height / 2 - e.clientY) / unit);
}}"""


@view
async def search_view(
    text: str = "",
    like: str = "",
    of: str = "",
    x: float = 0,
    y: float = 0,
    source: str = "",
    since: str = "",
    until: str = "",
) -> None:
    filters = {"source": source, "since": since, "until": until}
    question = {"text": text, "like": like, "of": of, **filters}
    names, kinds = await asyncio.gather(ask("find", name=text, limit=6), kind_tabs(of, "search", text=text, **filters))
    if like:
        heading("More like this", *(link(like, name) for name in (await names_of(like)).values()))
    else:
        heading("Search")
        with box("actions narrow"):
            field = ui.input(value=text, placeholder="Words, or a name").classes("grow")
            field.props(f'dense outlined aria-label="Search for" {"" if text else "autofocus"}')

            def submit() -> None:
                go("search", **question | {"text": field.value})

            field.on("keydown.enter", submit)
            button("Search", submit, primary=True)
    await filter_bar(filters, filters, lambda changes: go("search", **question | changes))
    if not like:
        if names:
            show(h.ul(".chips")[h.li(".muted")["Concepts"], (h.li(".chip")[named(row)] for row in names)])
        show(kinds)
    given: dict[str, Any] = {name: value for name, value in filters.items() if value}
    search = partial(site.kb.search, text, like=like or (), of=of or "documents", limit=_HITS, **given)
    result = await run.io_bound(search, focus=(x, y))
    if not result.hits:
        hint = "Nothing matches. Try fewer or other words." if text.strip() or like else "Hits come grouped by sense."
        show(h.p(".card.notice.muted")[hint])
        return
    with box("columns"):
        with card("Hits"):
            hits = show(_hits(result, of))

        async def rank(x: float, y: float) -> None:
            hits.set_content(str(_hits(await run.io_bound(search, focus=(x, y)), of)))
            remember("search", **question, x=x or None, y=y or None)

        if len(result.groups) > 1:
            _Pad(result, rank)


def _colour(group: int | None) -> str:
    return PALETTE[(group - 1) % len(PALETTE)] if group else GREY


def _hits(result: SearchResult, of: str) -> h.Node:
    def draw(row: Row) -> h.Node:
        quote = (row["passage"] or "").strip("… ")[:600]
        title = link(row["id"], [dot(_colour(row["group"])), row["name"] or "(no title)"], quote=quote)
        alike = h.a(href=href("search", like=row["id"], of=of))["more like this"]
        return entry(title, [row["date"] and f"{row['date']} · ", alike], row["passage"])

    return entries(map(draw, result.hits))


class _Pad:
    def __init__(self, result: SearchResult, rank: Callable[[float, float], Awaitable[None]]) -> None:
        self._rank = rank
        self._focus = result.focus
        self._is_ranking = False
        with card("Focus").classes("spaced pinned"):
            with box("pad") as pad:
                for group in result.groups:
                    self._group(group)
                self._knob = box("focus").props('tabindex=0 role=application aria-label="Focus: use the arrow keys"')
            self._knob.style(_place(*self._focus))
            for key, (right, up) in _KEYS.items():
                self._knob.on(
                    f"keydown.{key.removeprefix('Arrow').lower()}.prevent", partial(self._step, right, up), []
                )
            for event in ("pointerdown", "pointermove"):
                pad.on(event, lambda event: self._move(*event.args), js_handler=_DRAG, throttle=0.03)
            with box("line"):
                ui.label("Drag the focus toward a group to bring its hits up.").classes("muted")
                button("Centre", lambda: self._move(0, 0))

    def _group(self, group: Row) -> None:
        x, y, fill = group["x"], group["y"], _colour(group["group"])
        box("dot").style(f"{_place(x, y)}; background: {fill}")
        with box("sense", "button").style(f"{_place(x * _LABELS, y * _LABELS)}; --own: {fill}") as one:
            show(h.strong[", ".join(group["keywords"][:3])], h.div(".muted")[counted(group["size"], "hit")])
        one.props["title"] = ", ".join(group["keywords"])
        one.on("click", lambda: self._move(x, y), [])

    async def _step(self, right: float, up: float) -> None:
        await self._move(self._focus[0] + right, self._focus[1] + up)

    async def _move(self, x: float, y: float) -> None:
        """One ranking runs at a time, and the next takes the latest place."""
        length = max(1, math.hypot(x, y))
        self._focus = round(x / length, 2), round(y / length, 2)
        self._knob.style(_place(*self._focus))
        if self._is_ranking:
            return
        self._is_ranking, ranked = True, None
        try:
            while ranked != self._focus and not self._knob.is_deleted:
                await self._rank(*(ranked := self._focus))
        finally:
            self._is_ranking = False


def _place(x: float, y: float) -> str:
    return f"left: {50 + _RADIUS * x:.1f}%; top: {50 - _RADIUS * y:.1f}%"
