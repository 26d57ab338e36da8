"""`kbuild summarize` and `kbuild learn summaries`."""

import os
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

import msgspec

from kbuild.api.commands import Commands
from kbuild.api.folder import Folder
from kbuild.api.loading import PathLike, read_options
from kbuild.api.summary_subjects import Subject, stored_file, subject_called
from kbuild.drawing.figures import picture_path
from kbuild.errors import NameNotResolvedError, UsageError
from kbuild.files import write_whole
from kbuild.records.checks import check_choice, check_range
from kbuild.records.rows import Rows
from kbuild.records.summaries import (
    CONCEPT,
    FILE,
    KINDS,
    MOST_DOCUMENTS,
    MOST_TRIPLES,
    MOST_WORDS,
    THREAD,
    Material,
    Summary,
)
from kbuild.settings import SETTINGS_FILE, Settings, Source, new_settings


class Summarizing(Commands):
    def summarize(
        self,
        name: PathLike,
        *,
        of: str | None = None,
        words: int | None = None,
        triples: int | None = None,
        picture: PathLike | None = None,
        source: str | None = None,
        since: date | str | None = None,
        until: date | str | None = None,
        reading: dict[str, Any] | None = None,
    ) -> Summary:
        """Summarise a document, file, thread, topic or concept; `of` says which, if the name could mean several.

        The text has at most so many `words`, and the graph so many `triples`; it is drawn to `picture`. A file need
        not be loaded, and `reading` then takes the options of `load`.
        """
        from kbuild.pipeline.summaries import browser_query, line_rows, model_in, score_all, triple_rows

        folder, of, target = self._folder, _checked(of, words, triples), picture_path(picture)
        model, filters = model_in(folder.path), {"source": source, "since": since, "until": until}
        subject, unloaded = _subject(folder, os.fspath(name), of, reading or {})
        if unloaded:
            from kbuild.pipeline.summary_material import read_material

            if any(filters.values()):
                raise UsageError(f"Filters choose among loaded documents. Run `kbuild load {name}` first.")
            material = read_material(unloaded, _settings(folder), folder.progress)
            leading = set(sorted(document.id for document in material)[:MOST_DOCUMENTS])
            found, material = len(material), [document for document in material if document.id in leading]
        else:
            asked = {"nodes": subject.nodes, "threads": subject.kind == THREAD, "limit": MOST_DOCUMENTS}
            rows = folder.runner().run("summary-material", **asked, **filters)
            found, material = rows[0]["found"] if rows else 0, msgspec.convert(list(rows), list[Material])
        if found > len(material):
            folder.progress.notice(f"{len(material)} of the {found:,} documents stand for the rest.")
        documents, focus = (
            score_all(material, model, folder.progress),
            subject.nodes[0] if subject.kind == CONCEPT else None,
        )
        graph = triple_rows(documents, triples, focus)
        summary = Summary(
            name=subject.name,
            kind=subject.kind,
            documents=len(material),
            lines=line_rows(documents, words, focus),
            triples=graph,
            query=browser_query(graph) if graph and not unloaded else None,
        )
        if target:
            from kbuild.drawing.summary_graph import draw_summary

            draw_summary(summary, target)
        return summary


class LearnSummaries(Commands):
    def summaries(self, path: PathLike, *, summary_column: str | None = None, **options: Any) -> Rows:
        """Adapt the summariser to a table of texts and your own summaries. `summarize` uses it from now on.

        Gives the figures of the shipped model and of yours, on rows that each has not seen. `options` are `load`'s.
        """
        from kbuild.pipeline.summaries import OWN_MODEL
        from kbuild.pipeline.summary_training import adapt, read_examples

        folder = self._folder
        examples = read_examples(
            Path(path).expanduser(), summary_column, read_options(options), _settings(folder), folder.progress
        )
        folder.create()
        model, figures = adapt(examples, folder.progress)
        write_whole(folder.path / OWN_MODEL, msgspec.json.encode(model))
        folder.progress.notice(f"`summarize` now uses your model. To go back, delete {folder.path / OWN_MODEL}.")
        return figures


def _checked(of: str | None, words: int | None, triples: int | None) -> str | None:
    check_choice("kind", of.lower() if of else None, KINDS)
    check_range("number of words", words, 1, MOST_WORDS)
    check_range("number of triples", triples, 1, MOST_TRIPLES)
    return of and of.lower()


def _settings(folder: Folder) -> Settings:
    return folder.settings() if (folder.path / SETTINGS_FILE).exists() else new_settings()


def _subject(folder: Folder, name: str, of: str | None, reading: dict[str, Any]) -> tuple[Subject, Source | None]:
    """With the file to read, if it is one that the graph does not hold as it is now."""
    settings, path = _settings(folder), Path(os.path.expanduser(name))  # noqa: PTH111
    if of not in (None, FILE) or not os.path.isfile(path):  # noqa: PTH113  # a long title is no error here
        if not settings.sources:
            raise UsageError(f"{name} is not a file, and nothing is loaded in {folder.path}. Check the path, or --kb.")
        return subject_called(folder.runner(), name, of), None

    from kbuild.pipeline.inventory import is_loaded
    from kbuild.pipeline.load import CACHE_FOLDER

    path = path.resolve()
    holders = sorted((source for source in settings.sources if path.is_relative_to(source.path)), key=lambda s: s.path)
    options = read_options(reading, holders[-1].options if holders else None)
    if not settings.quick and is_loaded(path, options, folder.path / CACHE_FOLDER):
        with suppress(NameNotResolvedError):  # it was skipped, and reading it again tells why
            return stored_file(folder.runner(), str(path))._replace(name=path.name), None
    return Subject(FILE, path.name, []), Source(path=str(path), options=options)
