"""Records as columns. Column types are derived from the records' annotations."""

from collections.abc import Sequence
from typing import Any

import msgspec
import polars as pl
from msgspec import inspect

from kbuild.records.findings import Corpus, Findings

_SCALARS: dict[type[inspect.Type], pl.DataType] = {
    inspect.IntType: pl.Int32(),
    inspect.FloatType: pl.Float64(),
    inspect.BoolType: pl.Boolean(),
    inspect.StrType: pl.String(),
    inspect.DateType: pl.Date(),
}


def _column_type(annotation: inspect.Type) -> pl.DataType:
    match annotation:
        case inspect.StructType(fields=fields):
            return pl.Struct({field.name: _column_type(field.type) for field in fields})
        case inspect.ListType(item_type=item) | inspect.VarTupleType(item_type=item):
            return pl.List(_column_type(item))
        case inspect.UnionType(types=[optional, inspect.NoneType()]):
            return _column_type(optional)
    return _SCALARS[type(annotation)]


def to_frame(records: Sequence[Any], record_type: type[msgspec.Struct]) -> pl.DataFrame:
    """One row a record; a list of records inside it becomes a list of structs."""
    fields = msgspec.structs.fields(record_type)
    schema = {field.name: _column_type(inspect.type_info(field.type)) for field in fields}
    if not records:
        return pl.DataFrame(schema=schema)
    return pl.read_ndjson(msgspec.json.Encoder().encode_lines(records), schema=schema)


def to_corpus(documents: pl.DataFrame) -> Corpus:
    """Unfold a frame that has `id`, `text` and the columns of `Findings`."""
    documents = documents.sort("id").with_columns(document=pl.int_range(pl.len(), dtype=pl.Int32))

    def unfold(column: str, position: str) -> pl.DataFrame:
        filled = documents.filter(pl.col(column).list.len() > 0)
        positions = pl.int_ranges(pl.col(column).list.len(), dtype=pl.Int32).alias(position)
        return filled.select("document", positions, column).explode(position, column).unnest(column)

    return Corpus(
        documents=documents.drop("sentences", "mentions", "statements"),
        sentences=unfold("sentences", "sentence"),
        mentions=unfold("mentions", "mention"),
        statements=unfold("statements", "statement"),
    )


def corpus_of(texts: Sequence[str], findings: Sequence[Findings]) -> Corpus:
    """A corpus of texts that are in no knowledge base. Document numbers follow the order given."""
    ids = pl.Series([f"{number:09}" for number in range(len(texts))], dtype=pl.String)
    return to_corpus(to_frame(findings, Findings).with_columns(id=ids, text=pl.Series(texts, dtype=pl.String)))
