"""The ontology editor, as in OntoGen: the tree beside the selected topic."""

import asyncio
from collections.abc import Callable
from functools import partial

import htpy as h
from nicegui import run, ui

from kbuild.errors import NotLearnedError
from kbuild.records.rows import Row, Rows
from kbuild.web.items import kind_tabs
from kbuild.web.lists import listing
from kbuild.web.markup import box, button, card, chips, counted, heading, show, tabs
from kbuild.web.site import go, href, site
from kbuild.web.states import change, dialog, offer, view
from kbuild.web.summary import summary_body
from kbuild.web.teaching import teaching_body
from kbuild.web.topic_tabs import items_body, similarity_body, suggestions_body, topic_choice
from kbuild.web.trees import tree

_TABS = {
    "Items": "",
    "Concepts": "concepts",
    "Outliers": "outliers",
    "Nearby": "nearby",
    "Suggest sub-topics": "suggest",
    "Teach a sub-topic": "teach",
    "Similarity": "similarity",
    "Summary": "summary",
}


def _target(row: Row) -> str:
    return href("topics", key=row["key"])


async def topics_card() -> None:
    with card("Topics"):
        try:
            show(tree(await run.io_bound(site.kb.topics.show), _target))
        except NotLearnedError as error:
            with box("notice"):
                show(h.p["Learn a tree of topics, to see what the collection is about."])
                offer(error.command)


@view
async def topics_view(of: str = "", key: str = "", tab: str = "", count: int = 0) -> None:
    of = key.rpartition("/")[0] or of
    with box("head"):
        heading("Topics")
        tools = box("actions")
    show(await kind_tabs("" if of == "documents" else of, "topics"))
    rows, history = await asyncio.gather(
        run.io_bound(site.kb.topics.show, of=of or None), run.io_bound(site.kb.topics.history)
    )
    rows = Rows(rows.columns, (row for row in rows if row["of"] == rows[0]["of"]))
    topic = next((row for row in rows if row["key"] == key), rows[0])
    with tools:
        if history:
            ui.label(history[0]["edit"]).classes("muted")
        button("Undo", lambda: change("Undoing", site.kb.topics.undo)).set_enabled(bool(history))
    current = next((title for title, value in _TABS.items() if value == tab), "Items")
    with box("columns sidebar"):
        show(h.nav(".card", aria_label="Topics")[tree(rows, _target, topic)])
        with box("stack"):
            _describe(topic, rows)
            show(tabs({title: href("topics", key=topic["key"], tab=value) for title, value in _TABS.items()}, current))
            match _TABS[current]:
                case "concepts":
                    show((await listing("topic-concepts", 20, topic=topic["id"])).card("Its items mention none."))
                case "suggest":
                    await suggestions_body(topic, count)
                case "teach":
                    await teaching_body(topic)
                case "similarity":
                    await similarity_body(topic, rows)
                case "summary":
                    await summary_body(topic["id"])
                case listed:
                    await items_body(topic, rows, listed, count)


def _describe(topic: Row, rows: Rows) -> None:
    with box("card spaced"):
        with box("head"):
            size = counted(topic["size"], "item")
            show(
                h.h2(".title")[topic["name"]], h.p(".muted")[topic["key"], " · ", size, topic["edited"] and " · edited"]
            )
            with box("actions"):
                _edit_buttons(topic, rows)
        for title, column in (("Keywords", "keywords"), ("Unlike its siblings", "distinctive")):
            if topic[column]:
                show(chips(topic[column], title))


def _edit_buttons(topic: Row, rows: Rows) -> None:
    topics, own = site.kb.topics, topic["id"]
    others = [row for row in rows if row is not topic]

    def edit(
        verb: str, explanation: str, field: Callable[[], ui.input | ui.select | None], work: Callable[..., Rows]
    ) -> None:
        def fill() -> Callable[[], object]:
            given = field()
            return lambda: change(verb, partial(work, *([given.value or ""] if given else [])), arrive)

        button(verb, lambda: dialog(f"{verb} {topic['name']}", explanation, verb, fill))

    def arrive(result: Rows) -> None:
        go("topics", key=result[0]["key"])

    def name() -> ui.input:
        return ui.input("Name", value=topic["name"]).props("outlined autofocus")

    edit("Rename", "The name stays through every refit.", name, partial(topics.rename, own))
    if topic["parent"]:
        under, into = (partial(topic_choice, label, others) for label in ("Under", "Into"))
        edit("Move", "It takes its items and sub-topics along.", under, partial(topics.move, own))
        edit("Merge", "The other topic takes its items and sub-topics.", into, lambda other: topics.merge(other, own))
        edit(
            "Delete",
            "Its sub-topics go too, and its parent takes the items.",
            lambda: None,
            partial(topics.delete, own),
        )
