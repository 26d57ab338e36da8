"""Material for summaries from files that are not loaded: the usual build, kept in memory."""

import tempfile
from pathlib import Path

import msgspec
import polars as pl
from msgspec.structs import replace

from kbuild.errors import UnusableFileError
from kbuild.pipeline.building import build_graph
from kbuild.pipeline.inventory import take_inventory
from kbuild.progress import Progress
from kbuild.records.graph import Graph
from kbuild.records.summaries import Material, Said
from kbuild.settings import Settings, Source

_ORDER = ("date", "sent_at", "id")


def read_material(source: Source, settings: Settings, progress: Progress) -> list[Material]:
    """The documents of `source`, oldest first. Of `settings`, the language model and the user's corrections count."""
    settings = replace(settings, sources=[source], quick=False)
    with tempfile.TemporaryDirectory() as scratch:
        listings = take_inventory([source], Path(scratch), Path(scratch), progress)
        graph = build_graph(listings, settings, Path(scratch), progress).graph
    causes = graph.nodes["Source"]["skipped_causes"].explode().drop_nulls()
    if not (material := material_of(graph)):
        raise UnusableFileError(f"{source.path}: {causes[0] if len(causes) else 'It holds no prose to summarise.'}")
    for cause in causes:
        progress.notice(f"{source.path}: {cause}")
    return material


def material_of(graph: Graph) -> list[Material]:
    """What the query `summary-material` gives for a stored graph."""
    nodes, links = graph.nodes, graph.relationships
    statements = nodes["Statement"]
    for link, column in (("SUBJECT", "subject_id"), ("OBJECT", "object_id"), ("STATED_IN", "document_id")):
        statements = statements.join(links[link].select(pl.col("end").alias(column), id="start"), on="id", how="left")
    said = statements.sort("start", "id").group_by("document_id").agg(statements=pl.struct(Said.__struct_fields__))
    named = (
        links["MENTIONS"]
        .select("offsets", document_id="start", id="end")
        .join(nodes["Concept"].select("id", "name", "kind"), on="id")
        .sort("id")
        .group_by("document_id")
        .agg(concepts=pl.struct("id", "name", "kind", "offsets"))
    )
    documents = nodes["Document"].sort([name for name in _ORDER if name in nodes["Document"]], nulls_last=True)
    documents = documents.select("id", "name", "text", "sentences", "date", "path", "key", "pages")
    if "SENT" in links:
        authors = links["SENT"].join(nodes["Correspondent"], left_on="start", right_on="id")
        documents = documents.join(authors.select(id="end", author="name"), on="id", how="left", maintain_order="left")
    for part in (said, named):
        documents = documents.join(part, left_on="id", right_on="document_id", how="left", maintain_order="left")
    rows = documents.with_columns(pl.col("statements", "concepts").fill_null([])).to_dicts()
    return msgspec.convert(rows, list[Material])
