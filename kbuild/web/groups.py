"""The groups of people, items and code: the tree, one group, and what bridges two."""

import asyncio

import htpy as h
from nicegui import ui

from kbuild.errors import NotLearnedError
from kbuild.records.rows import Row
from kbuild.web.lists import listing
from kbuild.web.markup import box, chips, counted, heading, show
from kbuild.web.site import ask, go, href
from kbuild.web.states import view
from kbuild.web.trees import tree


@view
async def groups_view(key: str = "", other: str = "") -> None:
    heading("Groups", "Who and what belongs together, by mail, links and dependencies")
    rows, [mail], [code] = await asyncio.gather(ask("groups"), ask("mail-counts"), ask("code-counts"))
    if not rows and not any((mail | code).values()):
        show(h.p(".card.notice.muted")["Groups need mail, a mail log, a table of links or source code. Load some."])
        return
    if not rows:
        raise NotLearnedError("groups", "learn groups")
    group = next((row for row in rows if row["key"] == key), rows[0])
    siblings = {row["key"]: row["name"] for row in rows if row["parent"] == group["parent"] and row is not group}
    siblings = siblings if group["parent"] else {}
    other = other if other in siblings else next(iter(siblings), "")
    members, *bridges = await asyncio.gather(
        listing("members", 20, group=group["id"]),
        *([listing("bridges", first=group["key"], second=other)] if other else []),
    )
    with box("columns sidebar"):
        show(h.nav(".card", aria_label="Groups")[tree(rows, lambda row: href("groups", key=row["key"]), group)])
        with box("stack"):
            _describe(group)
            with box("columns halves"):
                show(members.card("It has none."))
                with box("stack"):
                    if bridges:
                        choice = ui.select(siblings, value=other, label="Bridges to").props("outlined options-dense")
                        choice.on_value_change(lambda event: go("groups", key=group["key"], other=event.value))
                        show(bridges[0].card("Nothing ties the two together."))


def _describe(group: Row) -> None:
    with box("card spaced"):
        show(h.h2(".title")[group["name"]], h.p(".muted")[group["key"], " · ", counted(group["size"], "member")])
        for title, column in (("About", "keywords"), ("Unlike its siblings", "distinctive")):
            if group[column]:
                show(chips(group[column], title))
