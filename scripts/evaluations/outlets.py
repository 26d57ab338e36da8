"""The matches among the articles of `events-partial.tsv`, through `load` and `compare` with their defaults."""

import tempfile
from pathlib import Path

import polars as pl
from evaluations._documents import documents_by_key

from kbuild import KnowledgeBase


def evaluate(folder: Path, out: Path) -> None:
    wanted = pl.read_csv(folder / "events-partial.tsv", separator="\t", columns=["id"], infer_schema=False)
    articles = pl.read_ndjson(folder / "docs.jsonl.gz").cast({"id": pl.String}).join(wanted, on="id", how="semi")
    with tempfile.TemporaryDirectory() as scratch, KnowledgeBase(Path(scratch, "kb")) as kb:
        articles.write_ndjson(table := Path(scratch, "articles.jsonl"))
        try:
            kb.load(table)
            matches = kb.compare(by="source").matches
            keys = {document: key for key, document in documents_by_key(kb).items()}
        finally:
            kb.db.stop()
    pairs = [(keys[match["first_id"]], keys[match["second_id"]]) for match in matches]
    pl.DataFrame(pairs, schema=["id1", "id2"], orient="row").write_csv(out / "matches.tsv", separator="\t")
