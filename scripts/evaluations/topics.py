"""The topics of `docs.jsonl.gz`, through `load` and `learn topics`, with the number of groups given."""

import gzip
import json
import tempfile
from pathlib import Path

import polars as pl

from kbuild import KnowledgeBase

_PLACES = "MATCH (d:Document)-[:IN_TOPIC]->(t) RETURN d.key AS key, d.copies AS copies, t.key AS topic"


def evaluate(folder: Path, out: Path) -> None:
    """Topics use no parse, so the load is quick. A document that gave no text stands in the root."""
    gold = next(path for path in (folder / "sample-labels.tsv", folder / "labels.tsv") if path.exists())
    ids, groups = pl.read_csv(gold, separator="\t", columns=["id", "group"], infer_schema=False).select("id", "group")
    with gzip.open(folder / "docs.jsonl.gz", "rt", encoding="utf-8") as lines:
        wanted = set(ids)
        documents = [row for row in map(json.loads, filter(str.strip, lines)) if str(row["id"]) in wanted]
    with tempfile.TemporaryDirectory() as scratch, KnowledgeBase(Path(scratch, "kb")) as kb:
        table = Path(scratch, "docs.jsonl")
        rows = (
            {"id": row["id"], "title": row.get("title"), "text": row["text"].strip() or row.get("title")}
            for row in documents
        )
        table.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        try:
            kb.load(table, quick=True, id_column="id", title_column="title", text_column="text")
            root = kb.learn.topics(count=groups.n_unique())[0]
            # Exact copies of a text are one document.
            found = {
                key: row["topic"]
                for row in kb.query(cypher=_PLACES)
                for key in (row["key"], *(copy.partition(f"{table.name}#")[2] for copy in row["copies"] or ()))
            }
        finally:
            kb.db.stop()
    placed = [found.get(document, root["key"]) for document in ids]
    pl.DataFrame({"id": ids, "group": placed}).write_csv(out / "groups.tsv", separator="\t")
