"""query."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Unpack

import typer
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.browsing import DETAILS
from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_rows
from kbuild.errors import UsageError
from kbuild.records.rows import Rows
from kbuild.store.library import named_query

app = typer.Typer()


@command(app)
def query(
    kb: Kb,
    output: Format,
    name: Annotated[str | None, Argument(help="A query of the library. Leave it out to list them.")] = None,
    values: Annotated[list[str] | None, Argument(help="Its required parameters, in their order.")] = None,
    param: Annotated[
        list[str] | None, Option(metavar="KEY=VALUE", help="A parameter; repeat a key for a list.")
    ] = None,
    cypher: Annotated[str | None, Option(help="Your own query. Its parameters are read as JSON, else as text.")] = None,
    show_text: Annotated[bool, Option("--print", help="Print the query and its parameters.")] = False,
    export: Annotated[Path | None, Option(help="Copy the library to a folder, or to a .zip of favourites.")] = None,
    write: Annotated[bool, Option("--write", help="Let your own query change the database.")] = False,
    **filters: Unpack[o.Filters],
) -> None:
    """Run a query of the library, or your own Cypher.

    Example: kbuild query timeline "Tern Ferries" --param unit=month
    """
    parameters = _parameters([*_paired(name, values), *(param or ())], typed=cypher is not None)
    if export:
        return kb.export_queries(export)
    if show_text:
        return print(kb.query_text(name or ""), end="")
    rows = kb.query(name, parameters, cypher=cypher, write=write, **filters)
    return print_rows(rows, output, details=_details_of(rows) if name else ())


def _details_of(rows: Rows) -> list[str]:
    """A path or key is a detail only where something else names the thing."""
    needed = () if "document" in rows.columns else ("key",) if "id" in rows.columns else ("key", "path")
    return [column for column in DETAILS if column not in needed]


def _paired(query: str | None, values: list[str] | None) -> list[str]:
    """As KEY=VALUE. A list at the end takes all the values that are left."""
    if not (query and values):
        return []
    required = [parameter for parameter in named_query(query).parameters.values() if parameter.required]
    if required and required[-1].type.endswith("[]"):
        required += required[-1:] * len(values)
    if len(values) > len(required):
        raise UsageError(f"The query {query} has no place for {values[len(required)]!r}. Give it as --param KEY=VALUE.")
    return [f"{parameter.name}={value}" for parameter, value in zip(required, values, strict=False)]


def _parameters(pairs: list[str], *, typed: bool) -> dict[str, Any]:
    lists: dict[str, list[Any]] = {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        if not equals:
            raise UsageError(f"The parameter {pair!r} has no value. Write it as --param {pair}=VALUE.")
        value = text
        if typed:
            with suppress(ValueError):
                value = json.loads(text)
        lists.setdefault(key.strip().removeprefix("$"), []).append(value)
    return {key: values if len(values) > 1 else values[0] for key, values in lists.items()}
