"""The probability of each pair of `pairs.tsv`, through `load` of `corpus.jsonl.gz` and `taxonomy score`."""

import tempfile
from pathlib import Path

import polars as pl

from kbuild import KnowledgeBase


def evaluate(folder: Path, out: Path) -> None:
    columns = ["hyponym", "hypernym"]
    pairs = pl.read_csv(folder / "pairs.tsv", separator="\t", quote_char=None, columns=columns, infer_schema=False)
    with tempfile.TemporaryDirectory() as scratch, KnowledgeBase(Path(scratch, "kb")) as kb:
        try:
            kb.load(folder / "corpus.jsonl.gz")
            rows = kb.taxonomy.score(pairs.select(columns).unique(maintain_order=True).rows())
        finally:
            kb.db.stop()
    pl.DataFrame(rows).rename({"probability": "score"}).write_csv(
        out / "pairs.tsv", separator="\t", quote_style="never"
    )
