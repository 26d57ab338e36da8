"""`kbuild learn`."""

from msgspec.structs import replace

from kbuild.api.languages import LearnLanguages
from kbuild.api.matrix import DEEPEST
from kbuild.api.relations import LearnSchema
from kbuild.api.summaries import LearnSummaries
from kbuild.api.taxonomy import LearnTaxonomy
from kbuild.api.topic_learning import LearnTopics
from kbuild.api.types import LearnTypes
from kbuild.errors import UsageError
from kbuild.records.checks import check_choice, check_range
from kbuild.records.graph import Graph
from kbuild.records.learned import Learned
from kbuild.records.rows import ALL_ROWS, Rows
from kbuild.records.topics import FITTED, METHODS, NEIGHBOURHOOD, NETWORKS, GroupOptions

_MOST_GROUPS = 1_000


class Learn(LearnTopics, LearnSummaries, LearnSchema, LearnTaxonomy, LearnTypes, LearnLanguages):
    """Each method brings the graph up to date, learns from it, and keeps the result through later loads."""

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


def _checked(of: str | None, method: str, depth: int | None, count: int | None) -> GroupOptions:
    if of not in (None, *NETWORKS):
        raise UsageError(f"There are no groups of {of!r}. Give one of: {', '.join(NETWORKS)}.")
    check_choice("method", method, METHODS)
    if method != NEIGHBOURHOOD and (depth, count) != (None, None):
        raise UsageError(f"Only the method {NEIGHBOURHOOD} takes a depth or a count. Add --method {NEIGHBOURHOOD}.")
    check_range("depth", depth, 1, DEEPEST)
    check_range("count", count, 1, _MOST_GROUPS)
    return GroupOptions(of=of, method=method, depth=depth or 1, count=count)
