"""Home: what was loaded and skipped, the topics, and what leads."""

import asyncio

import htpy as h

from kbuild.web.lists import listing
from kbuild.web.markup import box, heading, show
from kbuild.web.site import href, kept, site
from kbuild.web.states import offer, view, with_commands
from kbuild.web.topics import topics_card

# The counts that are shown, each with the list that it leads to.
_FIGURES = {
    "documents": "sources",
    "concepts": "leading-concepts",
    "facts": "facts",
    "statements": "statements",
    "messages": "threads",
    "correspondents": "correspondents",
    "classes": "central-code",
    "items": "links",
}


@view
async def home_view() -> None:
    status, concepts, sources, skipped, people, code = await asyncio.gather(
        kept(site.kb.status),
        listing("leading-concepts", 15),
        *(listing(query, 6) for query in ("sources", "skipped-causes", "correspondents", "central-code")),
    )
    heading(site.kb.location.name, str(site.kb.location.parent))
    if not status.complete:
        warning = "The graph is incomplete. Unless a load is running, `kbuild load` finishes it."
        show(h.p(".card.warning", role="alert")[with_commands(warning)])
    show(
        h.a(".card.figure", href=href("list", query))[h.strong[f"{status.counts[name]:,}"], name]
        for name, query in _FIGURES.items()
        if name in status.counts
    ).classes("figures")
    for row in status.learned:
        if row["stale"]:
            with box("card warning actions"):
                show(h.p[f"The {row['result']} were learned before the graph last changed."])
                offer(row["command"].removeprefix("kbuild "), "Learn again")
    with box("columns thirds"):
        with box("stack"):
            await topics_card()
            show(code.card()).classes("stack")
        show(concepts.card("There are none yet."), people.card()).classes("stack")
        show(sources.card("There are none yet."), skipped.card("Nothing was skipped.")).classes("stack")
