"""The links between the annotation types in a folder, through `learn schema` with its defaults."""

import tempfile
from pathlib import Path

import polars as pl

from kbuild import KnowledgeBase


def evaluate(folder: Path, out: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, KnowledgeBase(Path(scratch, "kb")) as kb:
        try:
            links = kb.learn.schema(folder)
        finally:
            if kb.location.exists():
                kb.db.stop()
    table = pl.DataFrame(list(links)).select("source", "target", pl.lit(1).alias("score"), "cardinality", "rank")
    table.write_csv(out / "links.tsv", separator="\t", quote_style="never")
