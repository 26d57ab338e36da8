"""The fields that narrow a list or a search."""

from collections.abc import Callable, Collection, Mapping

from nicegui import ui

from kbuild.records.rows import Row
from kbuild.web.finder import CONCEPTS, finder
from kbuild.web.markup import box, button
from kbuild.web.site import ask

# By parameter: a label, and for text an example.
FIELDS = {
    "subject": ("Subject", None),
    "predicate": ("Predicate", "buy"),
    "object": ("Object", None),
    "name": ("Subject line", ""),
    "source": ("Source", None),
    "since": ("Since", "2024-03"),
    "until": ("Until", "2024-03-31"),
}


async def filter_bar(
    parameters: Collection[str], shown: Mapping[str, str], narrow: Callable[[dict[str, str]], None]
) -> None:
    """A field for each of the parameters that has one. `narrow` gets those that changed; an empty one is cleared."""
    sources = list(dict.fromkeys(row["name"] for row in await ask("source-names"))) if "source" in parameters else []
    if not (wanted := [name for name in FIELDS if name in parameters and (name != "source" or len(sources) > 1)]):
        return
    inputs: dict[str, ui.input] = {}

    def apply(**chosen: str) -> None:
        narrow({name: field.value.strip() for name, field in inputs.items()} | chosen)

    def add(name: str) -> None:
        (label, example), value = FIELDS[name], shown.get(name, "")

        def concept_chosen(row: Row) -> None:
            apply(**{name: row.get("id") or row["name"]})

        if name == "source":
            options = {"": "All", **{source: source for source in (*sources, value) if source}}
            choice = ui.select(options, label=label, value=value, on_change=lambda event: apply(source=event.value))
            choice.props("dense outlined options-dense").classes("short")
        elif example is None:
            finder(label, CONCEPTS, concept_chosen, value)
        else:
            inputs[name] = ui.input(label, placeholder=example, value=value).props("dense outlined").classes("short")
            inputs[name].on("keydown.enter", lambda: apply())

    with box("actions filters").props("role=search"):
        for name in wanted:
            add(name)
        if inputs:
            button("Filter", lambda: apply())
        if any(shown.get(name) for name in wanted):
            button("Clear", lambda: narrow(dict.fromkeys(wanted, "")))
