"""Questions about learned types, and the work of `learn types`."""

import difflib
import os
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from kbuild.api.commands import Commands
from kbuild.api.folder import Folder
from kbuild.api.loading import Loading, PathLike
from kbuild.drawing.figures import picture_path
from kbuild.errors import NameNotResolvedError, NotLearnedError, UnusableFileError, UsageError
from kbuild.files import drafted
from kbuild.records.checks import check_range, checked_limit
from kbuild.records.graph import Graph
from kbuild.records.learned import Learned
from kbuild.records.rows import ALL_ROWS, SUGGESTIONS, Rows
from kbuild.records.types import CHAINS, MODEL_FILE, SWEEPS, WORLDS, NamedTriple, TypeOptions
from kbuild.settings import SETTINGS_FILE
from kbuild.store.runner import Runner

GivenTriples = PathLike | Iterable[NamedTriple]
_PICTURE = "block matrix"
_MOST_CHAINS = 32
_MOST_SWEEPS = 100_000


class LearnTypes(Commands):
    def types(
        self,
        table: PathLike | None = None,
        *,
        unobserved: GivenTriples = (),
        world: str | None = None,
        chains: int = CHAINS,
        sweeps: int = SWEEPS,
        picture: PathLike | None = None,
    ) -> Rows:
        """Find types of concepts and groups of predicates in the facts. Gives the types, then the groups.

        With a `table` of triples, load it and learn from it alone. `unobserved` triples count as neither true nor
        false. `world` is "closed" if any other missing triple is false, else "open"; the density decides unless given.
        """
        if world not in (None, *WORLDS):
            raise UsageError(f"The world cannot be {world!r}. Give open or closed.")
        check_range("number of chains", chains, 1, _MOST_CHAINS)
        check_range("number of sweeps", sweeps, 1, _MOST_SWEEPS)
        folder, target = self._folder, picture_path(picture, _PICTURE)
        path = Path(table).expanduser().resolve() if table else None
        options = TypeOptions(str(path) if path else None, _triples(folder, unobserved), world, chains, sweeps)

        def learner(graph: Graph, learned: Learned) -> Learned:
            import numpy as np

            from kbuild.pipeline.learn_types import learn_types

            typing, model = learn_types(graph, options, folder.progress)
            with drafted(folder.path / MODEL_FILE) as file:
                np.savez(file, **model._asdict())
            return replace(learned, types=typing)

        if path:
            _load_table(folder, path)
        folder.learn("Learning types", learner)
        return _overview(folder.runner(), target, ALL_ROWS)


class Types(Commands):
    def types(self, name: str | None = None, *, picture: PathLike | None = None, limit: int | None = None) -> Rows:
        """The types and groups of predicates. With `name`, the members of that type or group, or of a concept's type.

        `picture` names a .png or .svg file for the block matrix.
        """
        check_range("limit", limit, 0, ALL_ROWS)
        runner = self._folder.runner()
        overview = _overview(runner, picture_path(picture, _PICTURE), limit if name is None else None)
        if name is None:
            return overview
        key = name.strip().lower()
        if key.startswith("relations/"):
            predicates = [{"predicate": predicate, "relation": key} for predicate in predicates_like(runner, key)]
            return Rows(("predicate", "relation"), predicates[:limit])
        is_key = key.startswith(("types/", "type:"))
        chosen = {"type": key} if is_key else {"concept": runner.concept_id(name)}
        if not runner.run("type-members", **chosen, limit=1):
            raise UsageError(
                f"There is no type {name!r}. `kbuild types` lists them."
                if is_key
                else f"{name!r} has no type, as it had no fact when the types were learned."
            )
        return runner.run("type-members", **chosen, limit=limit)

    def match(
        self,
        *,
        subject: str | None = None,
        predicate: str | None = None,
        object: str | None = None,
        triples: GivenTriples | None = None,
        limit: int | None = None,
    ) -> Rows:
        """Predict the likeliest new subjects, predicates or objects for the other two. None of it is stored.

        With all three parts, or a table or list of whole `triples`, the probability of each instead.
        """
        from kbuild.api.matching import Matcher

        parts = (subject, predicate, object)
        if parts.count(None) != 3 if triples is not None else parts.count(None) > 1:
            raise UsageError("Give two or three of --subject, --predicate and --object, or else a table of --triples.")
        runner = self._folder.runner()
        matcher = Matcher(runner, _relations(runner), self._folder.path / MODEL_FILE)
        if triples is not None:
            return matcher.scored(_triples(self._folder, triples)[: checked_limit(limit, ALL_ROWS)])
        return matcher.best(parts, checked_limit(limit, 10))


def predicates_like(runner: Runner, like: str) -> list[str]:
    """The group that has the predicate, or the key, `like`."""
    relations, wanted = _relations(runner), " ".join(like.lower().split())
    for relation in relations:
        if wanted in (relation["key"], *map(str.lower, relation["predicates"])):
            return list(relation["predicates"])
    raise unknown_predicate(like, relations)


def unknown_predicate(name: str, relations: Rows) -> NameNotResolvedError:
    known = [predicate for relation in relations for predicate in relation["predicates"]]
    suggestions = difflib.get_close_matches(name.lower(), known, n=SUGGESTIONS)
    cure = "Try one of these." if suggestions else "`kbuild types` lists the groups."
    return NameNotResolvedError(f"No learned group has the predicate or key {name!r}. {cure}", suggestions)


def _relations(runner: Runner) -> Rows:
    if not (relations := runner.run("relations", limit=ALL_ROWS)):
        raise NotLearnedError("types", "learn types")
    return relations


def _overview(runner: Runner, picture: Path | None, limit: int | None) -> Rows:
    relations, types = _relations(runner), runner.run("types", limit=ALL_ROWS)
    if picture:
        from kbuild.drawing.blocks import write_blocks

        write_blocks(types, relations, runner.run("blocks", limit=ALL_ROWS), picture)
    columns = ("key", "name", "size", "facts", "roles", "predicates", "id")
    return Rows(columns, ({column: row.get(column) for column in columns} for row in types[:limit] + relations[:limit]))


def _triples(folder: Folder, given: GivenTriples) -> list[NamedTriple]:
    if not isinstance(given, str | os.PathLike):
        return [(subject, predicate, object_) for subject, predicate, object_ in given]
    from kbuild.read.triples import read_triples

    try:
        reading = read_triples(Path(given).expanduser())
    except UnusableFileError as error:
        raise UsageError(f"Cannot use {given}: {error}") from error
    for problem in reading.problems:
        folder.progress.notice(f"{given}: {problem}")
    return [(triple.subject, triple.predicate, triple.object) for triple in reading.triples]


def _load_table(folder: Folder, path: Path) -> None:
    _triples(folder, path)  # a file that is no such table must not become a source
    settings = folder.settings() if (folder.path / SETTINGS_FILE).exists() else None
    if not (settings and any(path.is_relative_to(source.path) for source in settings.sources)):
        Loading(folder).load(path, kind="triples", quick=bool(settings and settings.quick))
