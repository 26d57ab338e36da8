"""The groups of the network in `edges.tsv`, through `load` and `learn groups` with their defaults."""

import tempfile
from pathlib import Path

import polars as pl

from kbuild import KnowledgeBase


def evaluate(folder: Path, out: Path) -> None:
    """An id of `groups.tsv` that is in no group, having no links, stands alone."""
    ids = pl.read_csv(folder / "groups.tsv", separator="\t", columns=["id"], infer_schema=False)["id"]
    with tempfile.TemporaryDirectory() as scratch, KnowledgeBase(Path(scratch, "kb")) as kb:
        try:
            kb.load(folder / "edges.tsv")
            root = kb.learn.groups()[0]
            found = {
                row["name"]: row["group"] for row in kb.query("members", {"group": root["id"]}, limit=root["size"])
            }
        finally:
            kb.db.stop()
    groups = [found.get(member, f"alone/{member}") for member in ids]
    pl.DataFrame({"id": ids, "group": groups}).write_csv(out / "groups.tsv", separator="\t")
