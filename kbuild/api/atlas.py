"""`kbuild atlas`."""

from pathlib import Path
from typing import Unpack

from msgspec.structs import replace

from kbuild.api.commands import Commands, Filters
from kbuild.api.items import checked_kind, item_matrix, selected_rows
from kbuild.api.loading import PathLike
from kbuild.drawing import check_target, write_picture
from kbuild.errors import NotLearnedError
from kbuild.records.checks import checked_limit
from kbuild.records.graph import Graph
from kbuild.records.items import DOCUMENTS
from kbuild.records.learned import Learned
from kbuild.records.retrieval import AtlasResult
from kbuild.records.rows import ALL_ROWS


class Atlas(Commands):
    def atlas(
        self,
        path: PathLike | None = None,
        *,
        of: str = DOCUMENTS,
        fresh: bool = False,
        learn: bool = True,
        **filters: Unpack[Filters],
    ) -> AtlasResult:
        """The map of the items, also written to `path` if given, which ends in .html or .png.

        It is laid out and stored if there is none or with `fresh`, but never without `learn`. Filters choose the
        points and move none; `limit` takes an even sample.
        """
        from kbuild.pipeline.atlas import atlas_of
        from kbuild.pipeline.learn_atlas import learn_atlas

        folder, of = self._folder, checked_kind(of)
        limit = checked_limit(filters.pop("limit", None), ALL_ROWS)
        target = None if path is None else check_target(Path(path).expanduser())
        folder.runner().bind("search", {"text": "", **filters})  # a mistyped filter need not wait for the layout

        def learner(graph: Graph, learned: Learned) -> Learned:
            return replace(
                learned, atlases=learned.atlases | {of: learn_atlas(graph, of, learned.languages, folder.progress)}
            )

        if learn and (fresh or not folder.runner().run("places", of=of, limit=1)):
            folder.learn("Laying out the map", learner)
        if not (places := folder.runner().columns("places", of=of, limit=ALL_ROWS)):
            raise NotLearnedError(f"places of {of}", "atlas" if of == DOCUMENTS else f"atlas --of {of}")
        if any(row["stale"] and row["result"] == f"places of {of}" for row in folder.runner().run("learned")):
            folder.progress.notice("Many items have come since the map was laid out. --fresh makes room for them.")
        matrix = item_matrix(folder, of)
        rows = selected_rows(folder, matrix, **filters)[:limit]  # ids are hashes, so the first are a fair sample
        with folder.progress.task("Drawing the map"):
            atlas = atlas_of(matrix, of, rows, places, folder.runner().columns("atlas-topics", of=of))
            if target:
                write_picture(atlas, target)
        return atlas
