"""`kbuild topics populate`: filling a given ontology from examples."""

from collections import Counter
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from kbuild.api.items import item_row
from kbuild.api.loading import PathLike
from kbuild.api.topic_names import checked_name
from kbuild.api.topic_work import TopicWork
from kbuild.errors import NameNotResolvedError, UsageError
from kbuild.records.checks import check_choice
from kbuild.records.ontology import CLASSIFIERS, Population
from kbuild.records.rows import Rows

if TYPE_CHECKING:
    from kbuild.learn.items import ItemMatrix, Numbers
    from kbuild.learn.ontology.draft import Draft
    from kbuild.pipeline.population import Assignment


class Populating(TopicWork):
    def populate(
        self,
        examples: Mapping[str, str] | PathLike | None = None,
        *,
        column: str | None = None,
        under: str | None = None,
        of: str | None = None,
        method: str = CLASSIFIERS[0],
        dry_run: bool = False,
    ) -> Population:
        """Assign all items, or those `under` a topic, to the topics that some examples have.

        The examples are a topic for each item, as a mapping or a table; or the values of a metadata `column`; or
        else the items that you have moved into topics. A topic that is not there is made; "A > B" makes B under A.
        """
        from kbuild.learn.ontology.filling import fill, topics_for
        from kbuild.pipeline.population import assign, examples_in_column, link_view

        method = method.lower()
        check_choice("method", method, CLASSIFIERS)
        if examples is not None and column is not None:
            raise UsageError("Give examples or a column, not both.")
        folder, parent = self._folder, self._find(under, of)
        edit = f"populate {parent.label} from {f'the column {column}' if column else 'examples'}"
        with nullcontext(self._draft(parent)) if dry_run else self._editing(edit, parent) as draft:
            matrix, rows = draft.matrix, draft.all_rows()[parent.id]
            if column is not None:
                given = examples_in_column(matrix, rows, column)
            else:
                given = _pinned(draft, parent.id, rows) if examples is None else self._examples(matrix, examples)
            topics = topics_for(draft, parent.id, given.values(), column)
            given = {row: topics[label] for row, label in given.items()}
            links = link_view(folder.runner().database, matrix, parent.of) if method == "cotraining" else None
            found = assign(matrix, rows, given, method, links, folder.progress)
            fill(draft, found.labels, pinned=() if examples is None else given)
            draft.tidy()
        return _report(draft, rows, given, found)

    def _examples(self, matrix: "ItemMatrix", examples: Mapping[str, str] | PathLike) -> dict[int, str]:
        if isinstance(examples, Mapping):
            return {item_row(matrix, item): checked_name(topic) for item, topic in examples.items()}
        from kbuild.read.examples import read_examples

        given: dict[int, str] = {}
        unknown = []
        for item, topic in read_examples(Path(examples).expanduser()):
            try:
                given.setdefault(item_row(matrix, item), topic)
            except NameNotResolvedError as error:
                unknown.append(error)
        if unknown and len(unknown) > len(given):
            raise unknown[0]
        if unknown:
            self._folder.progress.notice(f"{len(unknown):,} of the examples are left out. The first: {unknown[0]}")
        return given


def _pinned(draft: "Draft", parent: str, rows: "Numbers") -> dict[int, str]:
    pins, items = draft.ontology.pins, zip(rows.tolist(), draft.ids(rows), strict=True)
    if not (given := {row: pins[item].topic for row, item in items if item in pins and pins[item].topic != parent}):
        raise UsageError("There are no examples. Give a table of them or a --column, or `kbuild topics assign` some.")
    return given


def _report(draft: "Draft", rows: "Numbers", given: Mapping[int, str], found: "Assignment") -> Population:
    from kbuild.link.ontology import name_of

    outline = draft.outline()
    names = {topic: name_of(draft.ontology, topic) for topic in draft.topics}
    sizes, item_names = Counter(map(draft.places.get, draft.matrix.ids)), draft.matrix.items["name"].to_list()
    topics = Rows(("topic", "size", "examples", "precision", "recall", "f1", "key"))
    for topic, figures in found.by_label.items():
        topics.append({"topic": names[topic], "size": sizes[topic], **figures, "key": outline.key(topic)})
    items = Rows(("name", "topic", "example", "id"))
    for row in sorted({*rows.tolist(), *given}):
        item = draft.matrix.ids[row]
        items.append({"name": item_names[row], "topic": names[draft.places[item]], "example": row in given, "id": item})
    rules = Rows(found.rules.columns, (rule | {"then": names[rule["then"]]} for rule in found.rules))
    return Population(quality=found.quality, topics=topics, rules=rules, items=items)
