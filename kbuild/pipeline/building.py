"""From the sources' files to the wanted graph."""

import shutil
from pathlib import Path
from typing import NamedTuple

import polars as pl

from kbuild.link.concepts import link_concepts
from kbuild.link.documents import IS_DATASET, distinct_documents, document_copies, source_nodes
from kbuild.link.graph import link
from kbuild.pipeline.cache import KEY, Cache
from kbuild.pipeline.code import add_code, resolve_code
from kbuild.pipeline.code_files import collector_paused
from kbuild.pipeline.extraction import extract
from kbuild.pipeline.inventory import INVENTORY_FILE, Listing, save_inventory
from kbuild.pipeline.learned import Learner, with_decisions, with_learned
from kbuild.pipeline.reading import read_sources
from kbuild.pipeline.versions import extraction_version, parsing_version, reading_version
from kbuild.progress import Progress
from kbuild.records.columns import to_corpus
from kbuild.records.findings import Corpus, Findings
from kbuild.records.graph import Graph
from kbuild.records.learned import NOTHING_LEARNED, Learned
from kbuild.records.texts import Reading
from kbuild.settings import Settings


class Build(NamedTuple):
    graph: Graph
    learned: Learned  # with what the learner added, and without members that have gone
    extracted: int  # texts that the cache did not know
    settled: bool  # no file changed while it was read


def build_graph(
    listings: list[Listing],
    settings: Settings,
    cache_folder: Path,
    progress: Progress,
    learned: Learned = NOTHING_LEARNED,
    learner: Learner | None = None,
) -> Build:
    graph, extracted, settled = _from_sources(listings, settings, cache_folder, progress)
    learned = with_decisions(learned, settings.curation)
    return Build(*with_learned(graph, learner(graph, learned) if learner else learned), extracted, settled)


def _from_sources(
    listings: list[Listing], settings: Settings, cache_folder: Path, progress: Progress
) -> tuple[Graph, int, bool]:
    readings = Cache(cache_folder / f"readings-{reading_version()}", Reading)
    parsed = Cache(cache_folder / f"parsed-{parsing_version(settings.model)}", Findings)
    quick = Cache(cache_folder / f"quick-{extraction_version()}", Findings)

    files = read_sources(listings, readings, progress)
    mail, mail_folder = None, cache_folder / f"mail-{reading_version()}"
    if (files["mail_kind"] != "").any():
        from kbuild.pipeline.mail import read_mail

        files, mail = read_mail(files, listings, mail_folder, progress)
    save_inventory(listings, cache_folder)
    copies = document_copies(files)
    documents = distinct_documents(copies)
    texts = documents.select("text", id="text_id").unique("id", maintain_order=True)
    findings, extracted = extract(texts, parsed, quick, settings, progress)

    readings.keep_only(files[KEY])
    parsed.keep_only(texts["id"])
    quick.keep_only(texts["id"])
    for entry in set(cache_folder.iterdir()) - {readings.folder, parsed.folder, quick.folder, mail and mail_folder}:
        if entry.name.startswith(("readings-", "parsed-", "quick-", "mail-")):
            shutil.rmtree(entry)
        elif entry.name.startswith(f".{INVENTORY_FILE}"):
            entry.unlink()

    for weighted in settings.associations.document_weights:
        if not documents["metadata"].list.contains(weighted).any():
            progress.notice(
                f"No document has the metadata {weighted}, which kbuild.toml gives a weight. Check its spelling."
            )
    with progress.task("Linking"):
        findings = findings.rename({"id": "text_id"})
        copies = copies.join(findings.select("text_id", "is_foreign", "language"), on="text_id", maintain_order="left")
        corpus = to_corpus(documents.join(findings.drop("is_foreign"), on="text_id"))
        files, network = resolve_code(files, listings)
        sources = source_nodes(_listed(listings), files, copies)
        graph = _linked(corpus, files.filter(IS_DATASET), sources, copies, settings)
        if mail:
            from kbuild.link.people import with_mail

            graph = with_mail(graph, mail, settings.curation)
        graph = add_code(graph, network, listings, settings.curation)
    return graph, extracted, not files["unsettled"].any()


def _linked(
    corpus: Corpus, files: pl.DataFrame, sources: pl.DataFrame, copies: pl.DataFrame, settings: Settings
) -> Graph:
    """The graph of the documents, and of the `files` of triples."""
    curation = settings.curation.of_concepts()
    if files.is_empty():
        return link(corpus, sources, copies, link_concepts(corpus, curation), settings.associations)
    from kbuild.link.concepts.entities import Glossary
    from kbuild.link.triples.graph import datasets_in, knowledge_in, with_datasets

    with collector_paused():
        datasets = datasets_in(files)
        knowledge = knowledge_in(datasets)
        linked = link_concepts(corpus, curation, Glossary(knowledge.entities) if knowledge.entities else None)
        return with_datasets(link(corpus, sources, copies, linked, settings.associations), datasets, knowledge, linked)


def _listed(listings: list[Listing]) -> pl.DataFrame:
    rows: list[tuple[str, bool, str | None, str | None]] = []
    for listing in listings:
        rows.append((listing.source.path, listing.missing, None, None))
        rows += [(listing.source.path, listing.missing, path, cause) for path, cause in listing.skipped]
    schema = {"source": pl.String, "missing": pl.Boolean, "path": pl.String, "cause": pl.String}
    return pl.DataFrame(rows, schema=schema, orient="row")
