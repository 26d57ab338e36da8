"""The network as frames, with each top-level class's or module's dependencies, centrality and cycle."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import coo_array, csgraph

from kbuild.link.code.network import DECLARES, LINK_TYPES, REFERS_TO, Network, is_generated, unit_of
from kbuild.link.code.symbols import Scope, Symbol
from kbuild.records import code
from kbuild.records.graph import node_id
from kbuild.records.pagerank import pagerank_of

_NODE_COLUMNS = {
    **dict.fromkeys(("id", "unit", "name", "qualified", "kind", "form", "language", "path", "summary"), pl.String),
    **{"line": pl.Int64, "lines": pl.Int64, "generated": pl.Boolean},
}


def kind_of(symbol: Symbol) -> str:
    return "class" if symbol.kind in code.CLASS_KINDS else symbol.kind


def symbol_ids(symbols: Sequence[Symbol]) -> dict[Symbol, str]:
    return {
        symbol: node_id("Code", f"{symbol.scopes[0].file.language.name}\n{kind_of(symbol)}\n{symbol.qualified}")
        for symbol in symbols
    }


def code_nodes(network: Network, ids: dict[Symbol, str]) -> pl.DataFrame:
    rows = []
    for symbol in network.symbols:
        scopes = [scope for scope in symbol.scopes if not scope.file.outline.generated] or symbol.scopes
        file, is_module = scopes[0].file, symbol.kind == code.MODULE
        is_folder = is_module and (file.language.folder_is_module or not file.language.locate)
        rows.append(
            (
                ids[symbol],
                ids.get(unit_of(symbol), ids[symbol]),
                symbol.qualified if is_module else symbol.name,
                symbol.qualified,
                kind_of(symbol),
                symbol.kind,
                file.language.dialects.get(file.path.rpartition(".")[2], file.language.name),
                str(Path(file.path).parent) if is_folder else file.path,
                _summary(scopes),
                None if is_folder else scopes[0].definition.line,
                sum(scope.definition.last_line - scope.definition.line + 1 for scope in scopes),
                is_generated(symbol),
            )
        )
    nodes = pl.DataFrame(rows, schema=_NODE_COLUMNS, orient="row").unique("id", keep="first", maintain_order=True)
    return nodes.with_columns(folded=pl.col("qualified").str.extract("([^./#]*)$").str.to_lowercase())


def _summary(scopes: list[Scope]) -> str | None:
    """A package's is in the file that is there to describe it, if it has one."""
    described = [scope for scope in scopes if scope.definition.summary]
    best = min(described, key=lambda scope: 0 if scope.parent else len(scope.file.outline.definitions), default=None)
    return best.definition.summary if best else None


def code_links(network: Network, ids: dict[Symbol, str]) -> dict[str, pl.DataFrame]:
    """A frame for each type of link, and `DEPENDS_ON`, which sums them up between units."""
    units = {symbol: ids.get(unit_of(symbol), identity) for symbol, identity in ids.items()}
    links = pl.DataFrame(
        [
            (ids[start], ids[end], units[start], units[receiver or end], kind, weight)
            for (start, end, kind, receiver), weight in network.links.items()
        ],
        schema={**dict.fromkeys(("start", "end", "from", "to", "type"), pl.String), "weight": pl.Int64},
        orient="row",
    ).filter(pl.col("start") != pl.col("end"))
    weight = pl.col("weight").sum()
    frames = {kind: links.filter(type=kind).group_by("start", "end").agg(weight) for kind in LINK_TYPES}
    between = links.filter(~pl.col("type").is_in([DECLARES, REFERS_TO]), pl.col("from") != pl.col("to"))
    frames["DEPENDS_ON"] = between.group_by(start="from", end="to").agg(weight, types=pl.col("type").unique().sort())
    return {kind: frame.sort("start", "end") for kind, frame in frames.items()}


def with_centrality(nodes: pl.DataFrame, dependencies: pl.DataFrame) -> pl.DataFrame:
    """Add `pagerank` and `cycle` to the units."""
    units = nodes.filter(pl.col("id") == pl.col("unit")).sort("id").select("id", "path").with_row_index("number")
    for side in ("start", "end"):
        ends = units.select(pl.col("id").alias(side), pl.col("number", "path").name.prefix(f"{side}_"))
        dependencies = dependencies.join(ends, on=side, maintain_order="left")
    start, end, weight = (
        dependencies[name].to_numpy().astype(np.int64) for name in ("start_number", "end_number", "weight")
    )
    # One more use of a class matters less than one more user.
    pagerank = pagerank_of(start, end, 1 + np.log(weight), units.height)
    # A class and the functions beside it lean on each other, and that is no cycle worth telling.
    apart = (dependencies["start_path"] != dependencies["end_path"]).to_numpy()
    links = coo_array((weight[apart], (start[apart], end[apart])), shape=(units.height, units.height))
    groups = csgraph.connected_components(links, connection="strong")[1]
    measured = units.select("id", pagerank=pl.Series(pagerank).round_sig_figs(2), group=pl.Series(groups))
    cycle = pl.when(pl.len().over("group") > 1).then(pl.col("id").min().over("group"))
    return nodes.join(measured.select("id", "pagerank", cycle=cycle), on="id", how="left", maintain_order="left")
