"""`kbuild topics`: looking at the tree."""

from itertools import combinations
from typing import TYPE_CHECKING, Unpack

from kbuild.api.commands import Filters
from kbuild.api.items import checked_kind, selected_rows
from kbuild.api.topic_names import Named
from kbuild.api.topic_work import TopicWork
from kbuild.errors import NotLearnedError
from kbuild.records.checks import check_range, checked_limit
from kbuild.records.rows import ALL_ROWS, Row, Rows

if TYPE_CHECKING:
    from kbuild.learn.items import Dense, Numbers
    from kbuild.learn.ontology.draft import Draft

_ITEM_COLUMNS = ("name", "kind", "date", "score", "topic", "id")
_LISTED = 20


class TopicQuestions(TopicWork):
    def show(self, topic: str | None = None, *, of: str | None = None, depth: int | None = None) -> Rows:
        """Every tree, or that `of` one kind of item, or what is under `topic`; to `depth` levels. Parents first."""
        check_range("depth", depth, 0, ALL_ROWS)
        of, top = of and checked_kind(of), None if topic is None else self._find(topic, of)
        tree = self._folder.runner().run("topics", of=top.of if top else of, under=top and top.id, limit=ALL_ROWS)
        if not tree:
            of = top.of if top else of
            raise NotLearnedError(f"topics of {of}" if of else "topics", "learn topics" + (f" --of {of}" if of else ""))
        deepest = tree[0]["level"] + (ALL_ROWS if depth is None else depth)
        return Rows(tree.columns, (row for row in tree if row["level"] <= deepest))

    def items(self, topic: str, **filters: Unpack[Filters]) -> Rows:
        """The items of a topic and its subtopics, the most typical first."""
        return self._folder.runner().run("topic-items", topic=self._learned(topic).id, **filters)

    def outliers(self, topic: str | None = None, *, of: str | None = None, **filters: Unpack[Filters]) -> Rows:
        """A topic's items that are least like the others where they are, each with the topic that is `closest`."""
        from kbuild.learn.ontology.likeness import closest_topics, likeness_to_own

        named = self._learned(topic, of)
        draft = self._draft(named)
        scores = likeness_to_own(draft)
        rows = self._best(draft, draft.all_rows()[named.id], -scores, filters)
        topics = {row["id"]: row for row in self.show(of=named.of)}
        found = Rows((*_ITEM_COLUMNS[:-1], "closest", "closest_name", "id"))
        for row, closest in zip(_item_rows(draft, rows, scores), closest_topics(draft, rows), strict=True):
            other = topics.get(closest or "", {})
            row |= {"closest": other.get("key"), "closest_name": other.get("name")}
            found.append({column: row[column] for column in found.columns})
        return found

    def nearby(self, topic: str, **filters: Unpack[Filters]) -> Rows:
        """The items outside a topic that are most like it."""
        import numpy as np

        from kbuild.learn.ontology.likeness import direction

        named = self._learned(topic)
        draft = self._draft(named)
        tfidf, inside = draft.matrix.vectors.tfidf, draft.all_rows()[named.id]
        scores = tfidf @ direction(tfidf, inside)
        rows = self._best(draft, np.setdiff1d(np.flatnonzero(scores > 0), inside), scores, filters)
        return Rows(_ITEM_COLUMNS, _item_rows(draft, rows, scores))

    def similarities(self, topic: str | None = None, *, of: str | None = None, limit: int | None = None) -> Rows:
        """The cosine between each two subtopics of a topic, highest first."""
        from kbuild.learn.ontology.likeness import direction

        named = self._learned(topic, of)
        draft, children = self._draft(named), self.show(named.id, depth=1)[1:]
        held = draft.all_rows()
        directions = [
            direction(draft.matrix.vectors.tfidf, held.get(row["id"], held[named.id][:0])) for row in children
        ]
        columns = ("first", "first_name", "second", "second_name", "similarity", "first_id", "second_id")
        pairs = [
            (a["key"], a["name"], b["key"], b["name"], round(float(one @ other), 3), a["id"], b["id"])
            for (a, one), (b, other) in combinations(zip(children, directions, strict=True), 2)
        ]
        pairs.sort(key=lambda pair: -pair[4])
        return Rows.of_values(columns, pairs[: checked_limit(limit, ALL_ROWS)])

    def _learned(self, topic: str | None, of: str | None = None) -> Named:
        named = self._find(topic, of)
        if not self._folder.runner().run("topics", of=named.of, limit=1):
            raise NotLearnedError(f"topics of {named.of}", f"learn topics --of {named.of}")
        return named

    def _best(self, draft: "Draft", rows: "Numbers", scores: "Dense", filters: Filters) -> "Numbers":
        import numpy as np

        rows = np.intersect1d(rows, selected_rows(self._folder, draft.matrix, **filters))
        return rows[np.argsort(-scores[rows].round(5), kind="stable")[: checked_limit(filters.get("limit"), _LISTED)]]


def _item_rows(draft: "Draft", rows: "Numbers", scores: "Dense") -> list[Row]:
    outline, items = draft.outline(), draft.matrix.items.select("name", "kind", "date", "id")[rows]
    return [
        dict(zip(_ITEM_COLUMNS, (*fields, round(score, 2) + 0.0, outline.key(draft.places[item]), item), strict=True))
        for (*fields, item), score in zip(items.iter_rows(), scores[rows].tolist(), strict=True)
    ]
