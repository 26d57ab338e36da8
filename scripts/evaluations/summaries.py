"""A summary of each story of a `.jsonl.gz` file, through `load` and `summarize` with their defaults."""

import tempfile
from pathlib import Path

import polars as pl
from evaluations._documents import documents_by_key

from kbuild import KnowledgeBase


def evaluate(file: Path, out: Path) -> None:
    """The human summaries are not loaded."""
    stories = pl.read_ndjson(file).select("id", "text")
    with tempfile.TemporaryDirectory() as scratch, KnowledgeBase(Path(scratch, "kb")) as kb:
        table = Path(scratch, "stories.jsonl")
        stories.write_ndjson(table)
        try:
            kb.load(table)
            ids = documents_by_key(kb)
            summaries = [kb.summarize(ids[key]).text if key in ids else "" for key in stories["id"].cast(str)]
        finally:
            kb.db.stop()
    stories.select("id", summary=pl.Series(summaries)).write_ndjson(out / "summaries.jsonl")
