"""Teaching a topic by yes-or-no questions."""

from functools import partial

import htpy as h
from nicegui import events, run, ui

from kbuild.drawing.labels import cut
from kbuild.errors import UsageError
from kbuild.records.rows import Row
from kbuild.web.markup import box, button, chips, counted, link, show
from kbuild.web.site import go, site
from kbuild.web.states import change

_ANSWERS = {"y": ("Yes", True), "n": ("No", False), "s": ("Skip", None)}


async def teaching_body(topic: Row) -> None:
    try:
        question = await run.io_bound(site.kb.topics.teach)
    except UsageError:  # none was begun
        _describe(topic)
    else:
        _question(question)


def _describe(topic: Row) -> None:
    def start() -> object:
        return change("Looking for examples", partial(site.kb.topics.teach, field.value, under=topic["id"]))

    with box("card spaced"):
        show(
            h.p(".muted")[
                "Describe the sub-topic in a few words. Then say which items belong, for as long as you like."
            ]
        )
        with box("actions"):
            field = ui.input("Description").props("outlined dense autofocus").classes("grow")
            field.on("keydown.enter", start)
            button("Start", start, primary=True)


def _question(question: Row) -> None:
    topics = site.kb.topics
    is_waiting = False

    def draw() -> None:
        asked = (
            [h.h2(".title")[link(question["id"], question["name"])], h.p(".text")[cut(question["text"], 490)]]
            if question["id"]
            else h.p["Nothing is left to ask."]
        )
        item.set_content(str(h.fragment[asked]))
        counts = (
            f"{question['yes']} yes, {question['no']} no. The topic would have {counted(question['size'], 'item')}."
        )
        state.set_content(str(h.fragment[h.p(".muted")[counts], chips(question["keywords"])]))

    async def answer(belongs: bool | None) -> None:
        """A key pressed before the next question shows would answer it unseen."""
        nonlocal is_waiting
        if is_waiting or not question["id"]:
            return
        is_waiting = True
        try:
            question.update(await run.io_bound(topics.answer, belongs, item=question["id"]))
            draw()
        finally:
            is_waiting = False

    async def pressed(event: events.KeyEventArguments) -> None:
        held = event.modifiers.ctrl or event.modifiers.meta or event.modifiers.alt
        if event.action.keydown and not held and (key := event.key.name.lower()) in _ANSWERS:
            await answer(_ANSWERS[key][1])

    ui.keyboard(pressed, repeating=False, ignore=["input", "textarea"])
    with box("card spaced"):
        with box("head"):
            show(h.p["Is this about ", h.strong[question["description"]], "?"])
            with box("actions"):
                for key, (label, belongs) in _ANSWERS.items():
                    button(f"{label} ({key.upper()})", partial(answer, belongs), primary=belongs is True)
        item = show().classes("question").props("aria-live=polite")
    with box("card spaced"):
        state = show().classes("spaced")
        with box("actions"):
            button(
                "Make it a topic",
                lambda: change("Making the topic", topics.finish, lambda rows: go("topics", key=rows[0]["key"])),
            )
            button("Discard", lambda: change("Discarding", topics.cancel))
    draw()
