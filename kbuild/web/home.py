"""Home: what was loaded and skipped, the topics, and what leads."""

import asyncio

import htpy as h
from nicegui import run

from kbuild.web.lists import listing
from kbuild.web.markup import box, heading, show
from kbuild.web.site import site
from kbuild.web.states import offer, view, with_commands
from kbuild.web.topics import topics_card

_SHOWN = ("documents", "concepts", "facts", "associations", "messages", "correspondents", "classes", "items")


@view
async def home_view() -> None:
    status, concepts, sources, skipped, people, code = await asyncio.gather(
        run.io_bound(site.kb.status),
        listing("leading-concepts", 15),
        *(listing(query, 6) for query in ("sources", "skipped", "correspondents", "central-code")),
    )
    heading(site.kb.location.name, str(site.kb.location.parent))
    if not status.complete:
        warning = "The graph is incomplete. Unless a load is running, `kbuild load` finishes it."
        show(h.p(".card.warning", role="alert")[with_commands(warning)])
    counts = {name: status.counts[name] for name in _SHOWN if name in status.counts}
    show(h.div(".card.figure")[h.strong[f"{count:,}"], name] for name, count in counts.items()).classes("figures")
    for row in status.learned:
        if row["stale"]:
            with box("card warning actions"):
                show(h.p[f"The {row['result']} were learned before the graph last changed."])
                offer(row["command"].removeprefix("kbuild "), "Learn again")
    with box("columns thirds"):
        await topics_card()
        show(concepts.card("There are none yet.")).classes("stack")
        cards = (sources.card("There are none yet."), skipped.card("Nothing was skipped."), people.card(), code.card())
        show(*cards).classes("stack")
