"""Moving through the graph from something known."""

from typing import Literal, Unpack

from kbuild.api.associations import Choices, Space
from kbuild.api.code import code_meant
from kbuild.api.commands import Commands, Filters
from kbuild.api.matrix import Matrix, neighbourhood_matrix
from kbuild.api.topic_names import topic_meant
from kbuild.errors import NameNotResolvedError, UsageError
from kbuild.records.rows import Rows


class Navigation(Commands):
    def related(
        self, name: str, *, inferred: bool = False, limit: int | None = None, **choices: Unpack[Choices]
    ) -> Rows:
        """A concept's associates: the stored ones, or with any of `choices` those computed on the spot.

        With `inferred`, concepts that it never meets but shares associates with.
        """
        given = {key: value for key, value in choices.items() if value not in (None, [], ())}
        if inferred:
            return self._folder.runner().run("inferred", concept=name, limit=limit, **given)
        if not given and (limit or 0) <= self._folder.settings().associations.top:
            return self._folder.runner().run("related", concept=name, limit=limit)
        return Space(self._folder, choices, limit).related(name)

    def path(self, start: str, end: str, **filters: Unpack[Filters]) -> Rows:
        """How two concepts are connected: a row a step, with its evidence. `limit` counts paths (1)."""
        runner = self._folder.runner()
        ends = {"start": runner.concept_id(start), "end": runner.concept_id(end)}
        if ends["start"] == ends["end"]:
            raise UsageError(f"{start!r} and {end!r} are one concept. Give two different ones.")
        return runner.run("path", **ends, **filters)

    def drill(self, direction: Literal["up", "down", "across"], name: str, **filters: Unpack[Filters]) -> Rows:
        """What a topic, concept or other node belongs to, holds, or stands beside. `limit` holds for each relation."""
        if direction not in ("up", "down", "across"):
            raise UsageError(f"Cannot drill {direction!r}. Give up, down or across.")
        runner = self._folder.runner()
        node = topic_meant(runner, name, self._folder.progress) or code_meant(runner, name) or runner.node_id(name)
        rows = runner.run(f"drill-{direction}", node=node, **filters)
        rows += runner.run("drill-code", node=node, direction=direction, **filters)
        return rows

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

    def matrix(
        self,
        *names: str,
        relationship: str = "ASSOCIATED_WITH",
        depth: int = 2,
        directed: bool = False,
        **filters: Unpack[Filters],
    ) -> Matrix:
        """The neighbourhood matrix of `names`, else of the leading `limit` nodes (1,000) that pass the filters."""
        return neighbourhood_matrix(self._folder.runner(), names, relationship, depth, directed, filters)
