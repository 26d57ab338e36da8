"""Merging, splitting, ignoring and removing, and the list of corrections with their undo."""

from collections.abc import Callable
from functools import partial

import htpy as h
from nicegui import run, ui

from kbuild.errors import UsageError
from kbuild.records.rows import Row
from kbuild.web.finder import CONCEPTS, PEOPLE, finder
from kbuild.web.markup import box, button, heading, show
from kbuild.web.site import ask, go, site
from kbuild.web.states import change, dialog, view

_WORDS = {"same": "Merged", "different": "Kept apart", "ignore": "Ignored", "name": "Added", "mark": "Marked"}


def correction_buttons(names: list[str], *, is_person: bool = False) -> None:
    """`names` are a concept's, or a correspondent's addresses; the usual one first."""
    own, *others = dict.fromkeys(names)
    curate = site.kb.curate

    async def apply(title: str, work: Callable[[], object]) -> None:
        # A correction can change the id, so the way back is by name.
        await change(title, work, lambda _: go("node", name=own))

    def merge() -> Callable[[], object]:
        chosen: list[Row] = [{}]
        finder("The other name", PEOPLE if is_person else CONCEPTS, chosen.append).props("autofocus")

        def confirm() -> object:
            if "id" not in chosen[-1]:
                raise UsageError("Nothing was merged. Choose the other name from the list that opens as you type.")
            return apply("Merging", partial(curate.same, own, chosen[-1]["address"] or chosen[-1]["name"]))

        return confirm

    def split() -> Callable[[], object]:
        choice = ui.radio(others, value=others[0]).props("dense")
        return lambda: apply("Splitting", partial(curate.different, own, choice.value))

    def ignore() -> Callable[[], object]:
        return lambda: change("Ignoring", partial(curate.ignore, own), lambda _: go("corrections"))

    button("Merge", lambda: dialog(f"Merge into {own}", "Both become one, under this name.", "Merge", merge))
    if others:
        button("Split", lambda: dialog(f"Split from {own}", "Which of these is something else?", "Split", split))
    if not is_person:
        warning = "It leaves the graph, with its facts and associations. You can undo this under Corrections."
        button("Ignore", lambda: dialog(f"Ignore {own}", warning, "Ignore", ignore))


def removal_button(source: Row) -> None:
    async def remove() -> None:
        paths = [row["path"] for row in await ask("source-names") if row["id"] == source["id"]]
        await change("Removing", partial(site.kb.remove, *paths), lambda _: go())

    warning = "All that came from it leaves the graph. Its files stay, and `kbuild load` can add them again."
    button("Remove", lambda: dialog(f"Remove {source['name']}", warning, "Remove", lambda: remove))


@view
async def corrections_view() -> None:
    rows = await run.io_bound(site.kb.curate.list)
    heading("Corrections", "They are kept in kbuild.toml, and outlive every rebuild")
    with box("card narrow"):
        if not rows:
            show(h.p(".muted")["There are none yet. Merge, split or ignore a concept on its page."])
        for row in rows:
            _correction(row)


def _correction(row: Row) -> None:
    with box("line ruled"):
        show(h.span(".predicate")[_WORDS.get(row["correction"], row["correction"])], " ", ", ".join(row["names"]))
        button("Undo", lambda: change("Undoing", partial(site.kb.curate.undo, *row["names"])))
