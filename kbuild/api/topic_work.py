"""What every command on topics needs: the ontology, its matrix, and a way to store a change."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from kbuild.api.commands import Commands
from kbuild.api.items import checked_kind, item_matrix
from kbuild.api.topic_names import Named, find_topic, root_of
from kbuild.errors import UsageError
from kbuild.pipeline.learned import read_learned
from kbuild.pipeline.topic_edits import holds, store_ontology
from kbuild.records.checks import check_choice, check_range
from kbuild.records.items import CLASSES, CORRESPONDENTS, DOCUMENTS, ITEM_KINDS
from kbuild.records.learned import Learned
from kbuild.records.ontology import TOPIC_METHODS, TopicOptions
from kbuild.records.rows import ALL_ROWS, Rows

if TYPE_CHECKING:
    from kbuild.learn.ontology.draft import Draft

_MOST_TOPICS = 1_000
_DEEPEST = 6


class TopicWork(Commands):
    def _find(self, topic: str | None, of: str | None = None) -> Named:
        """With no `topic`, the root, which is there before anything is learned."""
        of = of and checked_kind(of)
        kind, _, rest = (topic or "").strip().lower().rpartition("/")
        if topic is None or (rest == "all" and kind in ("", *ITEM_KINDS)):
            return root_of(kind or of or self._usual_kind())
        return find_topic(self._folder.runner(), topic, of)

    def _find_in(self, topic: str, first: Named) -> Named:
        other = self._find(topic, first.of)
        if other.of != first.of:
            raise UsageError(f"{first.label} and {other.label} are in different trees. Give two topics of one.")
        return other

    def _usual_kind(self) -> str:
        learned = read_learned(self._folder.path).topics
        kinds = (of for of in (DOCUMENTS, CLASSES, CORRESPONDENTS) if len(item_matrix(self._folder, of)))
        return next((of for of in ITEM_KINDS if of in learned), None) or next(kinds, DOCUMENTS)

    def _draft(self, *topics: Named, learned: Learned | None = None) -> "Draft":
        """Of the tree that has these topics."""
        from kbuild.learn.ontology.draft import Draft
        from kbuild.learn.ontology.placing import follow_items

        of = topics[0].of
        matrix = item_matrix(self._folder, of, named=True)
        earlier = (learned or read_learned(self._folder.path)).topics.get(of)
        if not (len(matrix) or earlier):
            raise UsageError(f"The graph has no {of} to find topics in. Load some, or give another kind as --of.")
        draft = Draft(of, matrix, earlier)
        follow_items(draft)
        if gone := [topic for topic in topics if topic.id not in draft.topics]:
            raise UsageError(f"{gone[0].label} is no longer there. `kbuild topics show` lists the topics.")
        return draft

    @contextmanager
    def _editing(self, edit: str | None, *topics: Named) -> Iterator["Draft"]:
        """Store what the block does to the draft, as one step to undo if `edit` describes it."""
        from kbuild.learn.ontology.describing import described

        folder = self._folder
        with folder.changed():
            learned = read_learned(folder.path)
            if not holds(folder.hosting(), learned):
                folder.rebuild_locked()
                learned = read_learned(folder.path)
            draft = self._draft(*topics, learned=learned)
            yield draft
            if edit:
                draft.tidy()
                latest = max((step.number for tree in learned.topics.values() for step in tree.history), default=0)
                draft.remember(latest + 1, edit)
            store_ontology(folder.path, folder.hosting(), learned, described(draft))

    def _rows(self, of: str, ids: Iterable[str]) -> Rows:
        tree, wanted = self._folder.runner().run("topics", of=of, limit=ALL_ROWS), set(ids)
        return Rows(tree.columns, (row for row in tree if row["id"] in wanted))


def checked_options(count: int | None, depth: int | None, method: str | None) -> TopicOptions:
    method = (method or TOPIC_METHODS[0]).lower()
    check_choice("method", method, TOPIC_METHODS)
    check_range("count", count, 2, _MOST_TOPICS)
    check_range("depth", depth, 1, _DEEPEST)
    return TopicOptions(count=count, depth=depth, method=method)
