"""`kbuild search`."""

from collections.abc import Sequence
from typing import Unpack

from kbuild.api.commands import Commands, Filters
from kbuild.api.items import checked_kind, item_matrix, item_row
from kbuild.errors import UsageError
from kbuild.records.checks import check_range, checked_limit
from kbuild.records.items import DOCUMENTS
from kbuild.records.retrieval import Point, SearchResult
from kbuild.records.rows import Rows

_LONGEST_TEXT, _MOST_WORDS = 1_000, 32  # the query `search` takes no more words
_MOST_GROUPS = 20


class Search(Commands):
    def search(
        self,
        text: str = "",
        *,
        like: str | Sequence[str] = (),
        of: str = DOCUMENTS,
        group: int | Sequence[int] = (),
        focus: Point | None = None,
        count: int | None = None,
        **filters: Unpack[Filters],
    ) -> SearchResult:
        """The items that fit `text`, or are `like` the named ones, or both; in `count` groups, else in as many as fit.

        `group` re-ranks toward one or more of the groups, and `focus` toward any point of the circle that they lie on.
        """
        from kbuild.pipeline.search import Question, search

        groups = [group] if isinstance(group, int) else list(group)
        if groups and focus:
            raise UsageError("Give groups or a focus, not both.")
        if focus and not (len(focus) == 2 and all(abs(value) <= 1000 for value in focus)):
            raise UsageError(f"The focus cannot be {focus}. Give two numbers from -1 to 1.")
        check_range("count", count, 1, _MOST_GROUPS)
        limit = checked_limit(filters.pop("limit", None), 20)
        runner = self._folder.runner()
        bound = runner.bind("search", {"text": "", **filters})
        words = text.encode(errors="replace").decode().split()
        if (wanted := " ".join(words[:_MOST_WORDS])[:_LONGEST_TEXT]) != " ".join(words):
            self._folder.progress.notice(
                f"Only the first {_MOST_WORDS} words, or {_LONGEST_TEXT:,} characters, are searched for."
            )
        matrix = item_matrix(self._folder, of)
        question = Question(
            text=wanted,
            like=tuple(item_row(matrix, name) for name in ([like] if isinstance(like, str) else like)),
            of=checked_kind(of),
            group_count=count,
            limit=limit,
            **{name: bound[name] for name in ("source", "since", "until")},
        )
        return search(runner, matrix, question, groups, focus or (0.0, 0.0))

    def keywords(self, items: Sequence[str], *, of: str = DOCUMENTS, limit: int | None = None) -> Rows:
        """What the items with these ids are about, and how many of them have each keyword."""
        from kbuild.learn.regions import counted_keywords

        matrix = item_matrix(self._folder, of)
        found = counted_keywords(matrix, matrix.rows(dict.fromkeys(items)), checked_limit(limit, 10))
        return Rows(("keyword", "items"), ({"keyword": word, "items": count} for word, count in found))
