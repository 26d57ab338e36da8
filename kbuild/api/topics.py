"""`kbuild topics`: changing the tree. A topic is given by its key, name or id; an item by its title, key or id."""

from collections.abc import Sequence

from msgspec.structs import replace

from kbuild.api.items import item_ids
from kbuild.api.topic_names import Named, checked_name, root_of
from kbuild.api.topic_population import Populating
from kbuild.api.topic_questions import TopicQuestions
from kbuild.api.topic_teaching import Teaching
from kbuild.api.topic_work import checked_options
from kbuild.errors import UsageError
from kbuild.pipeline.learned import read_learned
from kbuild.pipeline.topic_edits import read_pending, write_pending
from kbuild.records.ontology import Suggestions
from kbuild.records.rows import Row, Rows


class Topics(TopicQuestions, Teaching, Populating):
    """Each edit is stored at once, outlives loads and refits, and gives the row of the topic as it is then."""

    def suggest(
        self,
        topic: str | None = None,
        *,
        of: str | None = None,
        count: int | None = None,
        own: bool = False,
        method: str | None = None,
    ) -> Rows:
        """Subtopics to `accept`. They divide all of the topic's items, or with `own` those that no subtopic has."""
        import numpy as np

        from kbuild.learn.ontology.describing import describe
        from kbuild.learn.topic_tree import QUICK, parts_of

        options, named = checked_options(count, 1, method), self._find(topic, of)
        draft = self._draft(named)
        rows = (draft.own_rows() if own else draft.all_rows())[named.id]
        parts = dict(enumerate(parts_of(draft.matrix.vectors, rows, 0, options, QUICK), 1))
        suggestions = Suggestions(named.of, named.id, {number: draft.ids(part) for number, part in parts.items()})
        write_pending(self._folder.path, replace(read_pending(self._folder.path), suggestions=suggestions))
        found = Rows(("number", "name", "size", "typical", "keywords", "distinctive"))
        for number, part in parts.items():
            about = describe(draft.matrix, part, np.setdiff1d(rows, part))
            values = (number, about.name, len(part), about.typical, about.keywords, about.distinctive)
            found.append(dict(zip(found.columns, values, strict=True)))
        if not found:
            self._folder.progress.notice(f"{named.label} has too few different items to divide.")
        return found

    def accept(self, *numbers: int) -> Rows:
        """Make topics of these of the last suggestions, or of all."""
        from kbuild.learn.ontology import edits

        pending = read_pending(self._folder.path)
        if not (last := pending.suggestions) or not last.members:
            raise UsageError("There are no suggestions to accept. Run `kbuild topics suggest`.")
        if wrong := set(numbers) - last.members.keys():
            raise UsageError(f"There is no suggestion {min(wrong)}. Give any of: {', '.join(map(str, last.members))}.")
        chosen = sorted(set(numbers) or last.members)
        parent = Named(last.of, last.topic, "The topic of those suggestions")
        with self._editing(f"accept {', '.join(map(str, chosen))} of the suggestions", parent) as draft:
            held = set(draft.ids(draft.all_rows()[parent.id]))
            parts = [[item for item in last.members[number] if item in held] for number in chosen]
            if not all(parts):
                raise UsageError("The topic has lost those items since. Run `kbuild topics suggest` again.")
            made = [edits.create(draft, parent.id, part) for part in parts]
        return self._rows(last.of, made)

    def create(self, name: str, items: Sequence[str] = (), *, under: str | None = None, of: str | None = None) -> Rows:
        """Make a topic of these items."""
        from kbuild.learn.ontology import edits

        name, parent = checked_name(name), self._find(under, of)
        with self._editing(f"create {name!r}", parent) as draft:
            made = edits.create(draft, parent.id, [], name)
            draft.pin(item_ids(draft.matrix, [items] if isinstance(items, str) else items), made)
        return self._rows(parent.of, [made])

    def rename(self, topic: str, name: str) -> Rows:
        name, named = checked_name(name), self._find(topic)
        with self._editing(f"rename {named.label} to {name!r}", named) as draft:
            draft.mark(named.id, name=name)
        return self._rows(named.of, [named.id])

    def move(self, topic: str, under: str) -> Rows:
        """Make a topic, with all in it, a subtopic of another."""
        from kbuild.learn.ontology import edits

        parent = self._find_in(under, named := self._find(topic))
        with self._editing(f"move {named.label} under {parent.label}", named, parent) as draft:
            edits.move(draft, named.id, parent.id)
        return self._rows(named.of, [named.id])

    def merge(self, topic: str, *others: str, name: str | None = None) -> Rows:
        """The first takes the items and subtopics of the others, unless it lies under one of them."""
        from kbuild.learn.ontology import edits

        first, name = self._find(topic), name if name is None else checked_name(name)
        rest = [self._find_in(other, first) for other in others]
        with self._editing(f"merge {' and '.join(named.label for named in (first, *rest))}", first, *rest) as draft:
            merged = edits.merge(draft, first.id, [named.id for named in rest])
            draft.mark(merged, name=name or draft.topics[merged].name)
        return self._rows(first.of, [merged])

    def delete(self, topic: str) -> Rows:
        """Remove a topic and its subtopics. Their items go to its parent, whose row is given."""
        from kbuild.learn.ontology import edits

        named = self._find(topic)
        with self._editing(f"delete {named.label}", named) as draft:
            parent = edits.delete(draft, named.id)
        return self._rows(named.of, [parent])

    def assign(self, topic: str, *items: str) -> Rows:
        """Move items into a topic, where every learner leaves them."""
        if not items:
            raise UsageError("Give at least one item to move.")
        named = self._find(topic)
        with self._editing(f"move {len(items):,} item{'s' * (len(items) > 1)} to {named.label}", named) as draft:
            draft.pin(item_ids(draft.matrix, items), named.id)
        return self._rows(named.of, [named.id])

    def history(self) -> Rows:
        """What `undo` would take back, latest first."""
        self._folder.settings()
        trees = read_learned(self._folder.path).topics.values()
        steps: list[Row] = [
            {"number": step.number, "edit": step.edit, "of": tree.of} for tree in trees for step in tree.history
        ]
        return Rows(("number", "edit", "of"), sorted(steps, key=lambda step: -step["number"]))

    def undo(self) -> str:
        """Take back the latest edit or refit, and tell which it was."""
        from kbuild.learn.ontology.placing import follow_items

        nothing = UsageError("There is nothing to undo. Only edits of topics, and refits, can be undone.")
        if not (steps := self.history()):
            raise nothing
        with self._editing(None, root_of(steps[0]["of"])) as draft:
            if not draft.ontology.history:
                raise nothing
            edit = draft.undo()
            follow_items(draft)
        return edit
