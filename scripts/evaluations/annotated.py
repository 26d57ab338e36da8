"""The links between the annotation types of `brat.tar.gz`, through `learn schema` with its defaults."""

import tempfile
from pathlib import Path

import polars as pl

from kbuild import KnowledgeBase


def evaluate(folder: Path, out: Path) -> None:
    """A folder without that archive is searched for annotations."""
    archive = folder / "brat.tar.gz"
    with tempfile.TemporaryDirectory() as scratch, KnowledgeBase(Path(scratch, "kb")) as kb:
        try:
            links = kb.learn.schema(archive if archive.exists() else folder)
        finally:
            if kb.location.exists():
                kb.db.stop()
    table = pl.DataFrame(list(links)).select("source", "target", pl.lit(1).alias("score"), "cardinality", "rank")
    table.write_csv(out / "links.tsv", separator="\t", quote_style="never")
