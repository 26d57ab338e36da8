"""GraphML and CSV. Both follow the schema's declarations."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple
from xml.sax.saxutils import escape

from kbuild.errors import UsageError
from kbuild.files import drafted
from kbuild.records.cells import CSV_FORMULA, xml_text
from kbuild.store.export.pages import Pages
from kbuild.store.schema import NODES, OWN_LABEL, OWN_PROPERTY, RELATIONSHIPS
from kbuild.store.schema.declarations import Property

_OWN_LABELS, _OWN_PROPERTIES = ("Learning", "RdfPart"), ("sequence",)  # for kbuild's own use
_GRAPHML_TYPES = {"integer": "long", "float": "double", "boolean": "boolean"}
_ENDS = ("source", "target", "type", "source_name", "target_name")
Counts = dict[str, int]


class Selection(NamedTuple):
    labels: list[str]
    types: list[str]


def select(names: Sequence[str]) -> Selection:
    """The labels and types that are named; for types alone their ends, and for labels alone what joins them."""
    labels = [label for label in NODES if label not in _OWN_LABELS]
    known = {name.lower(): name for name in (*labels, *RELATIONSHIPS)}
    if unknown := [name for name in names if name.lower() not in known]:
        raise UsageError(f"There is no label or type {unknown[0]!r}. Give some of: {', '.join(known.values())}.")
    named = {known[name.lower()] for name in names}
    types = [name for name in RELATIONSHIPS if name in named] or list(RELATIONSHIPS)
    ends = {node.label for name in types for node in (*RELATIONSHIPS[name].start, *RELATIONSHIPS[name].end)}
    labels = [label for label in labels if label in named] or [label for label in labels if label in ends]
    return Selection(labels, types)


def write_graphml(pages: Pages, selection: Selection, file: BinaryIO) -> Counts:
    """Lists are JSON, since GraphML has none."""
    counts = {"nodes": 0, "relationships": 0}
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
    for scope, extra, declared in (
        ("node", ("label", "labels"), [NODES[label].properties for label in selection.labels]),
        ("edge", ("type",), [RELATIONSHIPS[name].properties for name in selection.types]),
    ):
        for name, kind in (dict.fromkeys(extra, "string") | _graphml_types(declared)).items():
            file.write(f'<key id="{scope}_{name}" for="{scope}" attr.name="{name}" attr.type="{kind}"/>\n'.encode())
    file.write(b'<graph edgedefault="directed">\n')
    for label in selection.labels:
        columns = ("label", "labels", *_columns(NODES[label].properties))
        for key, *values in _nodes(pages, label):
            caption = values[columns.index("name") - 2]
            file.write(f'<node id="{key}">{_data("node", columns, [caption, label, *values])}</node>\n'.encode())
            counts["nodes"] += 1
    for name in selection.types:
        columns = ("type", *RELATIONSHIPS[name].properties)
        for start, end, _, _, _, *values in _relationships(pages, name, selection.labels, columns[1:]):
            file.write(
                f'<edge source="{start}" target="{end}">{_data("edge", columns, [name, *values])}</edge>\n'.encode()
            )
            counts["relationships"] += 1
    file.write(b"</graph>\n</graphml>\n")
    return counts


def write_edge_list(pages: Pages, selection: Selection, file: BinaryIO) -> Counts:
    """All relationships in one table."""
    columns = list(dict.fromkeys(column for name in selection.types for column in RELATIONSHIPS[name].properties))
    rows = (row for name in selection.types for row in _relationships(pages, name, selection.labels, columns))
    return {"relationships": _write_csv(file, [*_ENDS, *columns], rows)}


def write_tables(pages: Pages, selection: Selection, folder: Path) -> Counts:
    """A table for each label and each type that has any rows."""

    def write(name: str, header: list[str], rows: Iterator[list[Any]]) -> int:
        first, path = list(islice(rows, 1)), folder / f"{name}.csv"
        if not (first or path.exists()):  # an earlier export's table must not keep its rows
            return 0
        with drafted(path) as file:
            return _write_csv(file, header, chain(first, rows))

    counts = {"nodes": 0, "relationships": 0}
    for label in selection.labels:
        counts["nodes"] += write(label, ["id", *_columns(NODES[label].properties)], _nodes(pages, label))
    for name in selection.types:
        columns = list(RELATIONSHIPS[name].properties)
        counts["relationships"] += write(
            name, [*_ENDS, *columns], _relationships(pages, name, selection.labels, columns)
        )
    return counts


def _columns(properties: Mapping[str, Property]) -> list[str]:
    return [name for name in properties if name not in _OWN_PROPERTIES]


def _values(variable: str, columns: Iterable[str], properties: Mapping[str, Property]) -> list[str]:
    def value(name: str) -> str:
        if name not in properties:
            return "null"
        is_time = properties[name].type in ("date", "datetime")
        return f"replace(toString({variable}.{name}), '[UTC]', '')" if is_time else f"{variable}.{name}"

    return list(map(value, columns))


def _nodes(pages: Pages, label: str) -> Iterator[list[Any]]:
    properties = NODES[label].properties
    return pages.rows(label, "", ", ".join(["n.id", *_values("n", _columns(properties), properties)]))


def _relationships(pages: Pages, name: str, labels: list[str], columns: Sequence[str]) -> Iterator[list[Any]]:
    declared = RELATIONSHIPS[name]
    values = ", ".join(["n.id, b.id, type(r), n.name, b.name", *_values("r", columns, declared.properties)])
    ends = "|".join(node.label for node in declared.end if node.label in labels)
    for start in declared.start:
        if ends and start.label in labels and pages.has(name):
            pattern = f"MATCH (n)-[r:{name}]->(b:{OWN_LABEL}&({ends})) WHERE r.{OWN_PROPERTY}"
            yield from pages.rows(start.label, pattern, values)


def _graphml_types(declarations: list[Mapping[str, Property]]) -> dict[str, str]:
    """A name has one type in GraphML, so it gets the narrowest that holds all its uses."""
    types: dict[str, str] = {}
    for properties in declarations:
        for name in _columns(properties):
            own = _GRAPHML_TYPES.get(properties[name].type, "string")
            both = {own, types.get(name, own)}
            types[name] = own if len(both) == 1 else "double" if both == {"long", "double"} else "string"
    return types


def _text(value: object) -> str:
    if isinstance(value, list | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value)


def _data(scope: str, columns: Sequence[str], values: Sequence[object]) -> str:
    return "".join(
        f'<data key="{scope}_{name}">{value if type(value) in (int, float) else escape(xml_text(_text(value)))}</data>'
        for name, value in zip(columns, values, strict=True)
        if value is not None
    )


def _cell(value: object) -> str:
    if not isinstance(value, str):
        return _text(value)
    # Before Python 3.13 a carriage return is not quoted, and would begin a row.
    return "'" * bool(CSV_FORMULA.match(value)) + value.replace("\r\n", "\n").replace("\r", "\n")


def _write_csv(file: BinaryIO, header: Sequence[str], rows: Iterable[list[Any]]) -> int:
    text = io.TextIOWrapper(file, encoding="utf-8", newline="")
    writer, count = csv.writer(text, lineterminator="\n"), 0
    writer.writerow(header)
    for row in rows:
        writer.writerow(map(_cell, row))
        count += 1
    text.detach()
    return count
