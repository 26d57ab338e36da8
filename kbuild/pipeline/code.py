"""From the outlines of source files to the graph."""

from collections import Counter

import msgspec
import polars as pl

from kbuild.extract.code.languages import by_suffix
from kbuild.link.code.network import Network, resolve
from kbuild.pipeline.code_files import collector_paused
from kbuild.pipeline.inventory import Listing, printable
from kbuild.records.code import UNUSED_GENERATED, Outline, SourceFile, code_suffix
from kbuild.records.curation import Curation
from kbuild.records.graph import Graph


def resolve_code(files: pl.DataFrame, listings: list[Listing]) -> tuple[pl.DataFrame, Network]:
    """The network of those `files` that have an `outline`; and `files`, with `problems` for those that gave nothing."""
    placed = {
        printable(file.path): (by_suffix()[code_suffix(file.path)], listing.project.places[file.raw_path])
        for listing in listings
        if listing.project.places
        for file in listing.files
        if file.raw_path in listing.project.places
    }
    if not placed:
        return files, resolve([])
    decode = msgspec.json.Decoder(Outline).decode
    outlines = files.filter(pl.col("outline") != "").select("source", "path", "outline")
    with collector_paused():
        network = resolve(
            [SourceFile(source, path, *placed[path], decode(text)) for source, path, text in outlines.rows()]
        )
    is_unused = pl.col("path").is_in([file.path for file in network.unused])
    problems = pl.when(is_unused).then(pl.lit([UNUSED_GENERATED])).otherwise("problems")
    return files.with_columns(problems=problems), network


def add_code(graph: Graph, network: Network, listings: list[Listing], curation: Curation) -> Graph:
    if not network.symbols:
        return graph
    from kbuild.link.code.graph import with_code  # SciPy is slow to import

    used = Counter(source for source, _ in {scope.file[:2] for symbol in network.symbols for scope in symbol.scopes})
    more = pl.col("path").replace_strict(used, default=0, return_dtype=pl.Int64)
    sources = graph.nodes["Source"].with_columns(pl.col("files") + more)
    history = [entry for listing in listings for entry in listing.project.history]
    with collector_paused():
        return with_code(Graph(graph.nodes | {"Source": sources}, graph.relationships), network, history, curation)
