"""Write the reference pages that are derived from the code: scripts/write_docs.py"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from inspect import cleandoc
from itertools import groupby
from pathlib import Path
from typing import Any

from typer.main import get_command

from kbuild.cli import app
from kbuild.cli.help import SECTIONS
from kbuild.store import schema
from kbuild.store.library import FILTERS, library
from kbuild.store.schema.declarations import Property
from kbuild.store.schema.state import KNOWLEDGE_BASE

DOCS = Path(__file__).parents[1] / "docs"
_NOTE = "<!-- Written by scripts/write_docs.py. Change the code, not this page. -->"
_COMMON = ("kb", "output", "source", "since", "until")


def pages() -> dict[str, str]:
    parts = {"schema.md": _schema(), "commands.md": _commands(), "queries.md": _queries()}
    return {name: "\n\n".join([_NOTE, *blocks]) + "\n" for name, blocks in parts.items()}


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _properties(properties: Mapping[str, Property]) -> Iterator[str]:
    if properties:
        yield _table(("property", "type", "meaning"), ((f"`{name}`", *p) for name, p in properties.items()))


def _schema() -> Iterator[str]:
    yield f"# The graph, format {schema.FORMAT}"
    yield (
        f"Every node that kbuild wrote also has the label `{schema.OWN_LABEL}` and an `id` that is computed from the "
        f"input and survives a rebuild. Every relationship has `{schema.OWN_PROPERTY}: true`. A property without a "
        "value, or with an empty list, is absent. `digest` on a node is kbuild's own."
    )
    yield "## Nodes"
    for node in (*schema.NODES.values(), KNOWLEDGE_BASE):
        labels = ", ".join(f"`{subtype.label}`" for subtype in node.subtypes.values())
        yield f"### {node.label}"
        yield node.meaning + (f" Its `kind` can add a label: {labels}." if labels else "")
        yield from _properties(node.properties)
        if node.indexed:
            yield f"Indexed: {', '.join(f'`{name}`' for name in node.indexed)}."
        if node.searchable:
            yield f"Full-text index `{node.search_index}`: {', '.join(f'`{name}`' for name in node.searchable)}."
    yield "## Relationships"
    for name, declared in schema.RELATIONSHIPS.items():
        start, end = ("|".join(node.label for node in ends) for ends in (declared.start, declared.end))
        yield f"### {name}"
        yield f"`(:{start})-[:{name}]->(:{end})`. {declared.meaning}"
        yield from _properties(declared.properties)


def leaf_commands(command: Any = None, name: str = "kbuild") -> Iterator[tuple[str, Any]]:
    command = command or get_command(app)
    if not hasattr(command, "commands"):
        yield name, command
    for word, inner in getattr(command, "commands", {}).items():
        yield from leaf_commands(inner, f"{name} {word}")


def _commands() -> Iterator[str]:
    def described(parameter: Any) -> tuple[str, str]:
        is_option = parameter.opts[0].startswith("-")
        spelling = " / ".join([*parameter.opts, *parameter.secondary_opts]) if is_option else parameter.name.upper()
        return f"`{spelling}`", parameter.help or ""

    commands = dict(leaf_commands())
    yield "# Commands"
    yield "[Using kbuild](usage.md) explains how they fit together. These options mean the same wherever they occur:"
    yield _table(("option", "meaning"), (described(p) for p in commands["kbuild show"].params if p.name in _COMMON))
    order = [name for names in SECTIONS.values() for name in names]
    for name, command in sorted(commands.items(), key=lambda named: order.index(named[0].split()[1])):
        purpose, _, example = cleandoc(command.help).partition("\n\nExample: ")
        yield f"## {name}"
        yield f"{purpose}\n\n    {example}"
        if own := [described(p) for p in command.params if p.name not in _COMMON]:
            yield _table(("argument", "meaning"), own)
        if common := [f"`{p.opts[0]}`" for p in command.params if p.name in _COMMON[1:]]:
            yield f"Also {', '.join(common)}."


def _queries() -> Iterator[str]:
    yield "# The Cypher library"
    yield (
        "`kbuild query NAME --param KEY=VALUE` runs a query; see [asking questions](questions.md) for filters and "
        "limits. [Applications](applications.md) run the same files."
    )
    for subject, queries in groupby(library().values(), key=lambda query: query.subject):
        yield f"## {subject.capitalize()}"
        rows = []
        for query in queries:
            own = [name for name in query.parameters if name not in FILTERS and name != "limit"]
            takes = [f"**{name}**" if query.parameters[name].required else name for name in own]
            filters = ", ".join(name for name in query.parameters if name in FILTERS)
            rows.append((f"`{query.name}`", query.purpose, ", ".join(takes), filters))
        yield _table(("query", "answers", "parameters (bold: required)", "filters"), rows)


if __name__ == "__main__":
    for page, content in pages().items():
        (DOCS / page).write_text(content, encoding="utf-8")
