"""`kbuild compare`."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from kbuild.api.commands import Commands
from kbuild.api.loading import PathLike
from kbuild.drawing.figures import picture_path
from kbuild.errors import UsageError
from kbuild.pipeline.learned import read_learned
from kbuild.records.comparison import USUAL_DAYS, USUAL_KEYWORDS, CompareOptions, Comparison
from kbuild.records.items import DOCUMENTS
from kbuild.records.rows import ALL_ROWS


class Comparing(Commands):
    def compare(
        self,
        *names: PathLike,
        by: str | None = None,
        days: int = USUAL_DAYS,
        keep_names: bool = False,
        ignore: Sequence[str] = (),
        picture: PathLike | None = None,
        limit: int | None = None,
        source: str | None = None,
        since: date | str | None = None,
        until: date | str | None = None,
    ) -> Comparison:
        """Compare the sources with these names, or these values of the metadata column `by`. With no names, all.

        Articles about one event, at most `days` apart, are matched, and the matches are stored. Outlets' names,
        bylines and honorifics are left out unless `keep_names`, and so are the words to `ignore`. `limit` is the
        number of keywords. The maps are drawn to `picture`.
        """
        if days < 0 or (limit or 0) < 0:
            raise UsageError("The days and the limit cannot be negative. Give 0 or more.")
        folder, target = self._folder, picture_path(picture)
        runner = folder.runner()
        filters = runner.bind("same-event", {"source": source, "since": since, "until": until})

        from kbuild.pipeline.compare import NEEDED, compare
        from kbuild.pipeline.compare_sides import merged
        from kbuild.store.reading import read_graph

        options = CompareOptions(
            by=by,
            names=tuple(map(str, names)),
            days=days,
            keep_names=keep_names,
            ignore=(ignore,) if isinstance(ignore, str) else tuple(ignore),
            keywords=USUAL_KEYWORDS if limit is None else limit,
            **{name: filters[name] for name in ("source", "since", "until")},
        )
        topics = {
            item["id"]: topic["name"]
            for topic in runner.run("topics", of=DOCUMENTS, limit=ALL_ROWS)
            if topic["level"] == 1
            for item in runner.run("topic-items", topic=topic["id"], limit=ALL_ROWS)
        }
        comparison, found = compare(
            read_graph(runner.database, NEEDED, ["IN_SOURCE"]), options, topics, folder.progress
        )
        if merged(earlier := read_learned(folder.path).matches, found) != earlier:
            folder.learn("Storing the matches", lambda _, known: replace(known, matches=merged(known.matches, found)))
        if target:
            from kbuild.drawing.source_maps import draw_maps

            draw_maps(comparison, target)
        return comparison
