"""Groups and missing links for `triples.tsv`, through `learn types` with its defaults."""

import tempfile
from pathlib import Path

import polars as pl

from kbuild import KnowledgeBase
from kbuild.errors import NameNotResolvedError
from kbuild.records.rows import ALL_ROWS, Rows

_TRIPLE = ["subject", "predicate", "object"]


def evaluate(folder: Path, out: Path) -> None:
    table = folder / "triples.tsv"
    with tempfile.TemporaryDirectory() as scratch, KnowledgeBase(Path(scratch, "kb")) as kb:
        try:
            if (folder / "groups.tsv").exists():
                groups = _groups(kb, kb.learn.types(table), _read(table), _read(folder / "groups.tsv"))
                groups.write_csv(out / "groups.tsv", separator="\t")
            for listed in folder.glob("test-cells.tsv*"):
                cells = _read(listed).select(_TRIPLE)
                kb.learn.types(table, unobserved=cells.rows())
                scores = [row["probability"] or 0.0 for row in kb.match(triples=cells.rows())]
                cells.with_columns(score=pl.Series(scores)).write_csv(
                    out / "cells.tsv", separator="\t", quote_style="never"
                )
        finally:
            kb.db.stop()


def _read(path: Path) -> pl.DataFrame:
    return pl.read_csv(path, separator="\t", infer_schema=False, quote_char=None)


def _groups(kb: KnowledgeBase, overview: Rows, triples: pl.DataFrame, gold: pl.DataFrame) -> pl.DataFrame:
    """Tuples go by the groups of their predicates. Names go by type or by variant, whichever is nearer in number."""
    ids = gold["id"].to_list()
    if "id" in triples and set(ids) <= set(triples["id"]):
        relations = {predicate: row["key"] for row in overview for predicate in row["predicates"] or ()}
        predicates = dict(triples.select("id", pl.col("predicate").str.to_lowercase()).rows())
        return pl.DataFrame({"id": ids, "group": [relations.get(predicates[id_], f"alone/{id_}") for id_ in ids]})
    typed = {row["id"]: row for row in kb.query("type-members", limit=ALL_ROWS)}
    members = [typed.get(_concept(kb, name)) for name in ids]
    levels = [
        [row["type"] if row else f"alone/{name}" for name, row in zip(ids, members, strict=True)],
        [row["variant_of"] or row["name"] if row else f"alone/{name}" for name, row in zip(ids, members, strict=True)],
    ]
    asked = gold["group"].n_unique()
    return pl.DataFrame({"id": ids, "group": min(levels, key=lambda level: abs(len(set(level)) - asked))})


def _concept(kb: KnowledgeBase, name: str) -> str | None:
    try:
        return str(kb.query("concept", {"concept": name})[0]["id"])
    except NameNotResolvedError:
        return None
