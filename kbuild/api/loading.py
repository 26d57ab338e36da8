"""Commands that change what the graph is made from."""

import os
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from kbuild.api.commands import Commands
from kbuild.api.sources import check_is_text, no_such_path, real_path, with_source, without_path
from kbuild.errors import UsageError
from kbuild.pipeline.learned import has_learned
from kbuild.records.checks import check_choice
from kbuild.records.reports import LoadReport, Status
from kbuild.records.rows import ALL_ROWS, Rows
from kbuild.records.texts import ReadOptions
from kbuild.settings import Settings
from kbuild.store.runner import Runner

PathLike = str | os.PathLike[str]


def read_options(options: dict[str, Any], earlier: ReadOptions | None = None) -> ReadOptions:
    """`earlier` with the options that are given. The empty string takes an option back."""
    from kbuild.read import KINDS

    given = {name: None if value == "" else value for name, value in options.items() if value is not None}
    check_choice("kind", given.get("kind"), KINDS)
    try:
        return msgspec.convert(msgspec.to_builtins(earlier or ReadOptions()) | given, ReadOptions)
    except msgspec.ValidationError as error:
        raise UsageError(f"Wrong option for reading: {error}.") from error


class Loading(Commands):
    def load(self, *paths: PathLike, quick: bool = False, cluster: str | None = None, **options: Any) -> LoadReport:
        """Add `paths` as sources, and bring the graph up to date with all sources.

        `quick` skips the parser: terms and associations only, in any language. `options` say how to read `paths`, and
        are remembered: `kind`, `text_column`, `title_column`, `id_column`, `date_column`, `day_first`, `encoding`,
        `year`. `cluster` is the address of a Dask scheduler, whose workers get the texts to extract, in this call only.
        """
        from kbuild.pipeline.cluster import using_cluster

        roots = [real_path(path) for path in paths]
        if read_options(options) != ReadOptions() and not roots:
            raise UsageError("Options for reading belong to a source. Give its path too.")
        for root in roots:
            if root.is_relative_to(self._folder.path):
                raise UsageError(f"{root} is part of the knowledge base itself. Keep sources outside it.")
            check_is_text(root)
        if any(root.exists() for root in roots):
            self._folder.create()
        elif roots and not self._folder.path.exists():
            raise no_such_path(roots[0])

        def add(settings: Settings) -> Settings:
            sources = settings.sources
            for root in roots:
                sources = with_source(sources, root, partial(read_options, options))
            return replace(settings, sources=sources, quick=quick)

        with using_cluster(cluster):
            return LoadReport(changes=self._folder.rebuild(add, given=roots), status=self.status())

    def remove(self, *paths: PathLike) -> LoadReport:
        """Take out sources, or files and folders within them, with all that came from them. No file is touched."""

        def drop(settings: Settings) -> Settings:
            sources = settings.sources
            for path in dict.fromkeys(paths):
                sources = without_path(sources, os.fspath(path))
            return replace(settings, sources=sources)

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
