"""The authors of a checkout's files, and who they are among the correspondents."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from kbuild.link.code.network import Network, unit_of
from kbuild.link.code.symbols import Symbol
from kbuild.link.documents import ids_for
from kbuild.records.code import MODULE, Authorship
from kbuild.records.columns import to_frame


class Authors(NamedTuple):
    nodes: pl.DataFrame
    authored: pl.DataFrame
    same_as: pl.DataFrame


def link_authors(
    history: Sequence[Authorship], network: Network, ids: dict[Symbol, str], correspondents: pl.DataFrame | None
) -> Authors:
    """An author is one address, after the checkout's .mailmap. A file stands for its units."""
    homes = {
        (scope.file.path, ids[symbol])
        for symbol in network.symbols
        if unit_of(symbol) is symbol and (symbol.kind != MODULE or symbol.scopes[0].file.language.locate)
        for scope in symbol.scopes
    }
    files = pl.DataFrame(sorted(homes), schema={"path": pl.String, "end": pl.String}, orient="row")
    work = to_frame(history, Authorship).join(files, on="path")
    identity = work.select(pl.when(pl.col("address") != "").then("address").otherwise("name")).to_series()
    work = work.with_columns(start=ids_for("Author", identity))
    nodes = (
        work.sort("last", "name")
        .group_by(id="start")
        .agg(pl.col("name", "address").last(), files=pl.col("path").n_unique())
        .sort("id")
    )
    authored = work.group_by("start", "end").agg(pl.col("commits").sum(), pl.col("first").min(), pl.col("last").max())
    same_as = pl.DataFrame(schema={"start": pl.String, "end": pl.String})
    if correspondents is not None:
        addresses = correspondents.select(end="id", address="addresses").explode("address")
        same_as = nodes.join(addresses, on="address").select("end", start="id").unique()
    return Authors(nodes, authored.sort("start", "end"), same_as.sort("start", "end"))
