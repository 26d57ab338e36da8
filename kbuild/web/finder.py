"""A box that completes the names of concepts, people and code."""

import asyncio
from collections.abc import Callable
from typing import Any

from nicegui import events, ui

from kbuild.records.rows import Row
from kbuild.web.markup import colour, counted
from kbuild.web.site import ask

EVERYTHING = {"find": 6, "correspondent-lookup": 3, "code-find": 3}  # queries, with their limits
CONCEPTS = {"find": 8}
PEOPLE = {"correspondent-lookup": 8}
_OPTION = """
<q-item v-bind="props.itemProps" dense class="completion">
  <span><span class="dot" :style="{background: props.opt.colour}"></span>{{ props.opt.label }}</span>
  <span class="aside">{{ props.opt.detail }}</span>
</q-item>"""


def finder(label: str, among: dict[str, int], chosen: Callable[[Row], Any], value: str = "") -> ui.element:
    """`chosen` gets a row of one of the queries, or only a `name` if Enter was pressed on what was typed."""
    field = ui.element("q-select").classes("finder")
    field.props("use-input hide-selected fill-input hide-dropdown-icon dense outlined input-debounce=120")
    field.props("behavior=menu transition-duration=0")
    field.props.update({"placeholder": label, "aria-label": label, "options": [], "model-value": value or None})
    field.add_slot("option", _OPTION)
    latest = ""

    async def complete(event: events.GenericEventArguments) -> None:
        nonlocal latest
        text = latest = event.args.strip()
        answers = await asyncio.gather(*(ask(query, name=text, limit=limit) for query, limit in among.items() if text))
        if text == latest:
            field.props["options"] = [_option(row) for rows in answers for row in rows]

    def choose(row: Row) -> Any:
        field.props["model-value"] = None if among is EVERYTHING else row["name"]
        field.run_method("hidePopup")
        return chosen(row)

    field.on("filter", complete, js_handler="(text, open) => { emit(text); open(); }")
    field.on("update:model-value", lambda event: choose(event.args))
    field.on("new-value", lambda event: choose({"name": event.args}), js_handler="(text) => emit(text)")
    return field


def _option(row: Row) -> Row:
    detail = row.get("address") or row.get("kind")
    if row.get("documents"):
        detail = f"{detail}, {counted(row['documents'], 'document')}"
    kept = {key: row.get(key) for key in ("name", "address", "id")}
    return kept | {"label": row["name"], "value": row["id"], "detail": detail, "colour": colour(row)}
