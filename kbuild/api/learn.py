"""`kbuild learn`, and questions about what it found."""

from msgspec.structs import replace

from kbuild.api.folder import Folder
from kbuild.api.languages import LearnLanguages
from kbuild.api.matrix import DEEPEST
from kbuild.api.relations import LearnSchema
from kbuild.api.summaries import LearnSummaries
from kbuild.api.taxonomy import LearnTaxonomy
from kbuild.api.topic_learning import LearnTopics
from kbuild.api.types import LearnTypes
from kbuild.errors import NameNotResolvedError, UsageError
from kbuild.records.graph import Graph
from kbuild.records.learned import Learned
from kbuild.records.rows import ALL_ROWS, Rows
from kbuild.records.topics import FITTED, METHODS, NEIGHBOURHOOD, NETWORKS, GroupOptions


class Learn(LearnTopics, LearnSummaries, LearnSchema, LearnTaxonomy, LearnTypes, LearnLanguages):
    """Each method brings the graph up to date, learns from it, and keeps the result through later loads."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def groups(
        self, *, of: str | None = None, method: str = FITTED, depth: int | None = None, count: int | None = None
    ) -> Rows:
        """Find the groups of people, items and code, or only `of` one. Gives the tree, parents first.

        The method `neighbourhood` takes the `depth` of its matrix (1) and, if you know it, the `count` of groups.
        """
        options = _checked(of, method, depth, count)

        def learner(graph: Graph, learned: Learned) -> Learned:
            from kbuild.pipeline.learn_groups import learn_groups

            return replace(learned, groups=learned.groups | learn_groups(graph, options))

        self._folder.learn("Finding groups", learner)
        return self._folder.runner().run("groups", of=of, limit=ALL_ROWS)


class Groups:
    _folder: Folder

    def bridges(self, first: str, second: str, *, limit: int | None = None) -> Rows:
        """Who or what has the most to do with both of two groups. Give each by its key, or by one of its members."""
        runner = self._folder.runner()
        groups = []
        for name in (first, second):
            if not (found := runner.run("group-of", node=name)):
                raise UsageError(f"{name!r} is no group and is in none. `kbuild learn groups` finds and lists them.")
            if len({row["id"] for row in found}) > 1:
                suggestions = [f"{row['key']}: {row['name']}" for row in found]
                raise NameNotResolvedError(f"{name!r} names members of several groups. Give a key.", suggestions)
            groups.append(found[0])
        if groups[0]["id"] in groups[1]["within"] or groups[1]["id"] in groups[0]["within"]:
            raise UsageError(f"{first!r} and {second!r} are in one group. Give two that have no member in common.")
        return runner.run("bridges", first=groups[0]["id"], second=groups[1]["id"], limit=limit)


def _checked(of: str | None, method: str, depth: int | None, count: int | None) -> GroupOptions:
    if of not in (None, *NETWORKS):
        raise UsageError(f"There are no groups of {of!r}. Give one of: {', '.join(NETWORKS)}.")
    if method not in METHODS:
        raise UsageError(f"There is no method {method!r}. The methods are: {', '.join(METHODS)}.")
    if method != NEIGHBOURHOOD and (depth, count) != (None, None):
        raise UsageError(f"Only the method {NEIGHBOURHOOD} takes a depth or a count. Add --method {NEIGHBOURHOOD}.")
    if depth is not None and not 1 <= depth <= DEEPEST:
        raise UsageError(f"The depth cannot be {depth}. Give one from 1 to {DEEPEST}.")
    if count is not None and count < 1:
        raise UsageError(f"The count cannot be {count}. Give 1 or more.")
    return GroupOptions(of=of, method=method, depth=depth or 1, count=count)
