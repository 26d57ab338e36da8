"""Commands that change what the graph is made from."""

import os
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from kbuild.api.folder import Folder
from kbuild.errors import UsageError
from kbuild.pipeline.learned import has_learned
from kbuild.records.reports import LoadReport, Status
from kbuild.records.rows import ALL_ROWS, Rows
from kbuild.records.texts import ReadOptions
from kbuild.settings import Settings, Source
from kbuild.store.runner import Runner

PathLike = str | os.PathLike[str]


def read_options(options: dict[str, Any], earlier: ReadOptions | None = None) -> ReadOptions:
    """`earlier` with the options that are given. The empty string takes an option back."""
    from kbuild.read import KINDS

    given = {name: None if value == "" else value for name, value in options.items() if value is not None}
    if given.get("kind") not in (None, *KINDS):
        raise UsageError(f"There is no kind {given['kind']!r}. The kinds are: {', '.join(KINDS)}.")
    try:
        return msgspec.convert(msgspec.to_builtins(earlier or ReadOptions()) | given, ReadOptions)
    except msgspec.ValidationError as error:
        raise UsageError(f"Wrong option for reading: {error}.") from error


class Loading:
    _folder: Folder

    def load(self, *paths: PathLike, quick: bool = False, cluster: str | None = None, **options: Any) -> LoadReport:
        """Add `paths` as sources, and bring the graph up to date with all sources.

        `quick` skips the parser: terms and associations only, in any language. `options` say how to read `paths`, and
        are remembered: `kind`, `text_column`, `title_column`, `id_column`, `date_column`, `day_first`, `encoding`,
        `year`. `cluster` is the address of a Dask scheduler, whose workers get the texts to extract, in this call only.
        """
        from kbuild.pipeline.cluster import using_cluster

        roots = [Path(path).expanduser().resolve() for path in paths]
        if read_options(options) != ReadOptions() and not roots:
            raise UsageError("Options for reading belong to a source. Give its path too.")
        for root in roots:
            if root.is_relative_to(self._folder.path):
                raise UsageError(f"{root} is part of the knowledge base itself. Keep sources outside it.")
            if not str(root).isprintable() and os.fsencode(root).decode(errors="replace") != str(root):
                raise UsageError(f"The path {str(root)!r} is not valid text. Rename it, or load the folder above it.")
        if any(root.exists() for root in roots):
            self._folder.create()
        elif roots and not self._folder.path.exists():
            raise _no_such_path(roots[0])

        def add(settings: Settings) -> Settings:
            sources = {source.path: source for source in settings.sources}
            for root in roots:
                earlier = sources.get(str(root))
                if not earlier and not os.access(root, os.R_OK):
                    raise _no_such_path(root)
                reading = read_options(options, earlier.options if earlier else None)
                sources[str(root)] = Source(path=str(root), options=None if reading == ReadOptions() else reading)
            return replace(settings, sources=list(sources.values()), quick=quick)

        with using_cluster(cluster):
            return LoadReport(changes=self._folder.rebuild(add), status=self.status())

    def remove(self, *paths: PathLike) -> LoadReport:
        """Take sources out, with all that came from them. Their files are not touched."""

        def drop(settings: Settings) -> Settings:
            known = [source.path for source in settings.sources]
            gone = {_source_called(os.fspath(path), known) for path in paths}
            return replace(settings, sources=[source for source in settings.sources if source.path not in gone])

        return LoadReport(changes=self._folder.rebuild(drop), status=self.status())

    def status(self) -> Status:
        """Whether the graph is complete, what it holds, what was skipped and why, and what is stale."""
        hosting = self._folder.hosting()
        marker = hosting.marker()
        runner = Runner(hosting.database())
        optional = runner.run("mail-counts")[0] | runner.run("code-counts")[0]
        return Status(
            complete=bool(marker and marker.complete),
            counts=runner.run("counts")[0] | {name: count for name, count in optional.items() if count},
            sources=runner.run("sources", limit=ALL_ROWS),
            skipped=runner.run("skipped", limit=ALL_ROWS),
            learned=runner.run("learned") if has_learned(self._folder.path) else Rows([]),
        )


def _no_such_path(path: Path) -> UsageError:
    return UsageError(f"{path} does not exist or cannot be read. Check the path.")


def _source_called(name: str, known: list[str]) -> str:
    path = Path(name).expanduser().resolve()
    if str(path) in known:
        return str(path)
    if len(namesakes := [source for source in known if Path(source).name == name]) == 1:
        return namesakes[0]
    if outer := next((source for source in known if path.is_relative_to(source)), None):
        raise UsageError(f"{name} is only part of the source {outer}. Move it out of there and load again.")
    raise UsageError(f"{name} is not a source. The sources are: {', '.join(known) or 'none'}.")
