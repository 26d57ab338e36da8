"""`kbuild learn schema`."""

from pathlib import Path

from msgspec.structs import replace

from kbuild.api.commands import Commands
from kbuild.api.loading import PathLike
from kbuild.errors import UnusableFileError, UsageError
from kbuild.records.checks import check_choice, check_range
from kbuild.records.graph import Graph
from kbuild.records.learned import Learned
from kbuild.records.relations import GROUPINGS, KIND, METHODS, WEIGHTED, Schema
from kbuild.records.rows import ALL_ROWS, Rows

_WIDEST_WINDOW = 10_000_000  # the longest text
_PROBLEMS_SHOWN = 20


class LearnSchema(Commands):
    def schema(
        self,
        *paths: PathLike,
        window: int | None = None,
        method: str = WEIGHTED,
        by: str | None = None,
        encoding: str | None = None,
    ) -> Rows:
        """Find which concepts are related, and with what cardinality, from where their instances lie.

        `paths` hold brat or JSON Lines annotations. Without any, the instances are the names in the loaded documents,
        `by` their kind or their class. `window` is in characters, and follows from the density unless given.
        """
        _check(bool(paths), window, method, by)
        annotated = None
        if paths:
            annotated = self._from_annotations([Path(path).expanduser() for path in paths], window, method, encoding)
            self._folder.create()

        def learner(graph: Graph, learned: Learned) -> Learned:
            from kbuild.pipeline.learn_schema import schema_of_entities
            from kbuild.pipeline.learned import with_learned

            if not annotated and by not in (None, KIND):
                graph, _ = with_learned(graph, learned)
            schema = annotated or schema_of_entities(graph, by or KIND, window, method)
            if window is None:
                self._folder.progress.notice(f"The window is {schema.window:,} characters each way.")
            return replace(learned, schema=schema)

        self._folder.learn("Finding relations", learner)
        return self._folder.runner().run("schema", limit=ALL_ROWS)

    def _from_annotations(self, paths: list[Path], window: int | None, method: str, encoding: str | None) -> Schema:
        from kbuild.learn.relations import learn_schema
        from kbuild.read.annotations import read_annotations

        if missing := next((path for path in paths if not path.exists()), None):
            raise UsageError(f"{missing} does not exist. Check the path.")
        progress = self._folder.progress
        with progress.task("Reading annotations"):
            documents, problems = read_annotations(*paths, encoding=encoding)
        if not documents:
            cause = problems[0] if problems else "Give brat's .ann files, or JSON Lines with spans."
            raise UnusableFileError(f"There are no annotations in {', '.join(map(str, paths))}. {cause}")
        for problem in problems[:_PROBLEMS_SHOWN]:
            progress.notice(problem)
        if len(problems) > _PROBLEMS_SHOWN:
            progress.notice(f"{len(problems) - _PROBLEMS_SHOWN:,} more annotations were left out.")
        schema = learn_schema(documents, window, method)
        if len(schema.instances) < 2:
            raise UsageError("All annotations are of one type, and a relation needs two. Annotate another.")
        if not schema.relations:
            raise UsageError(f"No two types overlap at a window of {schema.window:,}. Give a larger --window.")
        return schema


def _check(has_paths: bool, window: int | None, method: str, by: str | None) -> None:
    check_range("window", window, 0, _WIDEST_WINDOW)
    check_choice("method", method, METHODS)
    if by not in (None, *GROUPINGS):
        raise UsageError(f"Entities cannot be grouped by {by!r}. Give one of: {', '.join(GROUPINGS)}.")
    if by and has_paths:
        raise UsageError("Annotations bring their own types. Leave out --by, or the path.")
