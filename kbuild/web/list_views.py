"""A library query as a whole view: its rows with filters, or its text for Neo4j Browser."""

from functools import partial
from urllib.parse import quote

import htpy as h
from nicegui import PageArguments, run, ui

from kbuild.errors import UsageError
from kbuild.store.library import named_query
from kbuild.web.filters import FIELDS, filter_bar
from kbuild.web.lists import LISTS, MORE_ROWS, listing
from kbuild.web.markup import box, button, heading, link, show, tabs
from kbuild.web.site import ask, go, href, names_of, site
from kbuild.web.states import view

_SAYINGS = {"facts": "What sentences plainly assert", "statements": "All that sentences say, also if denied or hedged"}
_EXPLANATIONS = _SAYINGS | {"rising": "What a period speaks of more than the time before; by default the last tenth"}


@view
async def list_view(query: str, arguments: PageArguments) -> None:
    given = dict(arguments.query_parameters)
    limit = given.pop("limit", str(MORE_ROWS))
    if query not in LISTS or not limit.isdecimal():
        raise UsageError("There is no such list. Check the address.")
    names = await names_of(*given.values())
    fixed = [
        link(value, names[value]) if value in names else value for key, value in given.items() if key not in FIELDS
    ]
    heading(LISTS[query][0], *fixed or [_EXPLANATIONS.get(query)])
    if query in _SAYINGS:
        show(tabs({LISTS[other][0]: href("list", other, **given) for other in _SAYINGS}, LISTS[query][0]))
    await filter_bar(
        named_query(query).parameters,
        {key: names.get(value, value) for key, value in given.items()},
        lambda changes: go("list", query, **given | changes),
    )
    found = await listing(query, int(limit), **given)
    if query == "facts" and not given.keys() & {"subject", "predicate", "object"}:
        choices = (
            h.li[h.a(".chip", href=href("list", query, **given, predicate=row["predicate"]))[row["predicate"]]]
            for row in await ask("predicates", **given, limit=20)
        )
        show(h.ul(".chips", aria_label="Predicates")[choices]).classes("narrow")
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
    show(h.p(".muted")[f"Browser asks once for the password of {browser.user}."])
    show(h.pre(".card")[cypher])


def _copy(text: str) -> None:
    ui.clipboard.write(text)
    ui.notify("Copied")
