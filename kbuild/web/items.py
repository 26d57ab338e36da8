"""The kinds of items that topics, search and the atlas work on."""

import asyncio

import htpy as h

from kbuild.web.markup import tabs
from kbuild.web.site import ask, href


async def kind_tabs(of: str, *parts: str, **parameters: str) -> h.Node:
    """Links to the same view of each kind that the graph has; nothing if there are only documents."""
    [mail], [code] = await asyncio.gather(ask("mail-counts"), ask("code-counts"))
    counts = {"correspondents": mail["correspondents"], "classes": code["classes"] + code["modules"]}
    if not (kinds := [kind for kind, count in counts.items() if count]):
        return None
    links = {(kind or "documents").capitalize(): href(*parts, **parameters, of=kind) for kind in ("", *kinds)}
    return tabs(links, (of or "documents").capitalize())
