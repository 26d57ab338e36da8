"""What every view has besides its content: loading, errors, and long work."""

import functools
import logging
import re
from collections.abc import Awaitable, Callable
from typing import Any, cast

import htpy as h
from nicegui import run, ui

from kbuild.errors import KbuildError, NameNotResolvedError, NotLearnedError
from kbuild.web.markup import box, button, show
from kbuild.web.site import href, refresh, site

_ENTER_IN_TEXT = "e => e.target.matches('input:not([role=combobox])') && emit()"
_LEARNER = re.compile(r"(?P<method>learn \w+|atlas)(?P<options>( --[a-z]+( [a-z]+)?)*)")


def view(build: Callable[..., Awaitable[None]]) -> Callable[..., Awaitable[None]]:
    @functools.wraps(build)
    async def guarded(**arguments: Any) -> None:
        loading = ui.spinner(size="lg").classes("loading").props('role=status aria-label="Loading"')
        with box("view").props("tabindex=-1") as main:
            try:
                await build(**arguments)
            except KbuildError as error:
                explain(error)
            except Exception:
                logging.getLogger(__name__).exception("A view failed")
                explain(KbuildError("This view failed. The terminal that runs `kbuild explore` has the details."))
        loading.delete()
        # The link that led here is gone, and the keyboard would have to start from the top.
        main.client.run_javascript(
            f"if (document.activeElement === document.body) getHtmlElement({main.id})?.focus({{preventScroll: true}});"
            "requestAnimationFrame(() => document.querySelector('mark')?.scrollIntoView({block: 'nearest'}))"
        )

    return guarded


def explain(error: KbuildError) -> None:
    with box("card notice"):
        if isinstance(error, NotLearnedError):
            show(h.p[str(error).partition(" Run `")[0]])
            offer(error.command)
            return
        show(h.p(role="alert")[with_commands(str(error))])
        if isinstance(error, NameNotResolvedError):
            show(h.ul(".chips")[(h.li[_suggestion(text)] for text in error.suggestions)])
        else:
            button("Try again", refresh)


def offer(command: str, label: str = "Learn now") -> None:
    """Every command is a method of the same name."""
    if found := _LEARNER.fullmatch(command):
        learner = functools.reduce(getattr, found["method"].split(), cast(Any, site.kb))
        options = {name: value or True for name, value in re.findall(r"--(\w+) ?(\w*)", found["options"])}
        button(label, lambda: change(f"kbuild {command}", lambda: learner(**options)), primary=True)
    show(h.p(".muted")["The same as ", h.code[f"kbuild {command}"]])


def with_commands(message: str) -> h.Node:
    return [h.code[part] if number % 2 else part for number, part in enumerate(message.split("`"))]


def _suggestion(text: str) -> h.Node:
    """It is `name (details)`, with `: id` where the name would not do."""
    described, _, key = text.rpartition(": ") if re.search(r": \S+$", text) else (text, "", "")
    return h.a(".chip", href=href("node", name=key or described.rpartition(" (")[0]))[described]


async def change(title: str, work: Callable[[], Any], then: Callable[[Any], object] | None = None) -> None:
    """Do `work` behind a dialog that shows its steps. Afterwards pass its result on, or else show the view afresh."""
    site.progress.step = ""
    with ui.context.client.content:
        with ui.dialog(value=True).props("persistent no-refocus") as dialog, box("card dialog").props("role=status"):
            show(h.h2[title])
            ui.linear_progress(show_value=False).props("indeterminate")
            step = ui.label("Starting").classes("muted")
            ui.timer(0.3, lambda: step.set_text(site.progress.step or "Starting"))
        try:
            result = await run.io_bound(work)
        except (KbuildError, OSError) as error:
            complain(error)
        else:
            then(result) if then else refresh()
        finally:
            dialog.delete()


def complain(error: Exception) -> None:
    """For a failure in answer to a click or a key."""
    if isinstance(error, KbuildError | OSError):
        ui.notify(str(error), type="negative", close_button="Close", timeout=15_000, multi_line=True)
    else:
        ui.notify("That failed. The terminal that runs `kbuild explore` has the details.", type="negative")


def dialog(title: str, explanation: str, verb: str, fill: Callable[[], Callable[[], object]]) -> None:
    """`fill` adds the fields, and gives what the button `verb` does."""
    with ui.context.client.content, ui.dialog(value=True) as asking, box("card dialog") as form:
        show(h.h2[title], h.p(".muted")[with_commands(explanation)])
        action = fill()

        def confirm() -> object:
            asking.close()
            return action()

        form.on("keydown.enter", confirm, js_handler=_ENTER_IN_TEXT)
        with box("actions"):
            button(verb, confirm, primary=True)
            button("Cancel", asking.close)
    asking.on("hide", asking.delete)
