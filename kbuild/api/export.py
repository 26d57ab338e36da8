"""`kbuild export`."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from kbuild.api.commands import Commands
from kbuild.errors import UsageError
from kbuild.files import drafted
from kbuild.records.rdf import BASE, EXPORT_KINDS, PARTS
from kbuild.settings import Settings

_TABULAR = ("graphml", "csv")


class Exporting(Commands):
    def export(
        self,
        path: str | os.PathLike[str],
        *,
        kind: str | None = None,
        only: Iterable[str] | str = (),
        base: str = BASE,
        force: bool = False,
    ) -> dict[str, int]:
        """Write the graph as RDF, GraphML or CSV, and tell how many triples, or nodes and relationships, that made.

        The suffix tells the `kind`; a path without one is a folder of CSV tables. `only` names parts of the RDF, or
        for the other kinds labels and types. The IRIs of kbuild's own nodes begin with `base`.
        """
        from kbuild.store.export import tables
        from kbuild.store.export.pages import Pages

        target = Path(path).expanduser().resolve()
        kind = _kind_of(target, kind)
        names = [name for item in ([only] if isinstance(only, str) else only) for name in re.findall(r"[^,\s]+", item)]
        selection = tables.select(names if kind in _TABULAR else ())
        parts = PARTS if kind in _TABULAR else _checked_parts(names)
        base = _checked_base(base)
        database = self._folder.runner().database
        is_folder = kind == "csv" and target.suffix.lower() != ".csv"
        # The lock keeps a load from changing the graph between two pages.
        with self._folder.changed(lambda settings: settings) as settings:
            self._check_target(target, settings, is_folder=is_folder, force=force)
            with self._folder.progress.task("Exporting") as advance:
                pages = Pages(database, advance)
                if is_folder:
                    target.mkdir(mode=0o700, exist_ok=True)
                    return tables.write_tables(pages, selection, target)
                with drafted(target) as file:
                    if kind == "csv":
                        return tables.write_edge_list(pages, selection, file)
                    if kind == "graphml":
                        return tables.write_graphml(pages, selection, file)
                    from kbuild.store.export.rdf import write_rdf

                    return write_rdf(pages, parts, kind, base, file)

    def _check_target(self, target: Path, settings: Settings, *, is_folder: bool, force: bool) -> None:
        if target.is_relative_to(self._folder.path):
            raise UsageError(f"{target} is inside the knowledge base. Export to another place.")
        if not target.parent.is_dir():
            raise UsageError(f"The folder {target.parent} does not exist. Make it, or check the path.")
        if target.exists() and not (target.is_dir() if is_folder else target.is_file()):
            raise UsageError(f"{target} is not a {'folder' if is_folder else 'regular file'}. Give another path.")
        if force:
            return
        if source := next((one.path for one in settings.sources if target.is_relative_to(one.path)), None):
            raise UsageError(
                f"{target} is in the source {source}, so the next load would read it. "
                "Export to another place, or add --force."
            )
        if target.exists() and (not is_folder or any(target.iterdir())):
            raise UsageError(f"{target} is there already. Give another path, or add --force to replace it.")


def _kind_of(target: Path, given: str | None) -> str:
    word = re.sub(r"[-/]", "", given.lower()) if given else "" if target.is_dir() else target.suffix.lower()[1:]
    for kind, suffixes in EXPORT_KINDS.items():
        if word in (kind, *suffixes):
            return kind
    cause = f"There is no format {given!r}" if given else f"The suffix {target.suffix} tells no format"
    raise UsageError(f"{cause}. Give --as one of: {', '.join(EXPORT_KINDS)}.")


def _checked_parts(names: list[str]) -> tuple[str, ...]:
    if unknown := [name for name in names if name.lower() not in PARTS]:
        raise UsageError(f"The RDF has no part {unknown[0]!r}. Give some of: {', '.join(PARTS)}.")
    return tuple(name.lower() for name in names) or PARTS


def _checked_base(base: str) -> str:
    from pyoxigraph import NamedNode

    base = base if base.endswith(("/", "#", ":")) else f"{base}/"
    try:
        NamedNode(f"{base}concept")
    except ValueError as error:
        raise UsageError(f"The base cannot be {base!r} ({error}). Give it as https://example.org/kb/.") from error
    return base
