"""`kbuild associations`: the concept space of any selection of documents, computed on the spot."""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Unpack

import msgspec

from kbuild.api.commands import Commands, Selection
from kbuild.api.folder import Folder
from kbuild.api.topic_names import find_topic
from kbuild.errors import UsageError
from kbuild.records.associations import AssociationSettings
from kbuild.records.checks import check_range
from kbuild.records.rows import Row, Rows
from kbuild.records.sequences import code_of, id_prefix, unpacked

if TYPE_CHECKING:
    from kbuild.link.associations import Contexts

_SELECTING = ("source", "since", "until", "where", "search", "topic")
_MOST_WORDS = 64  # that the query `selection` reads


class Choices(Selection, total=False):
    """Which documents, and how to count. What is not given is as in kbuild.toml's `[associations]`."""

    where: Sequence[str] | None  # metadata entries, as "column=value"
    search: str | None
    topic: str | None  # or a group, by key, name or id
    measure: str | None
    context: str | None
    window: int | None
    min_frequency: int | None
    max_frequency: int | None
    min_count: int | None
    threshold: float | None
    p: float | None
    document_weights: dict[str, float] | None


class Space:
    """The contexts of a selection. Its concepts have numbers of their own."""

    def __init__(self, folder: Folder, choices: Choices, top: int | None = None) -> None:
        from kbuild.link.associations import find_contexts, weigh_documents
        from kbuild.link.associations.contexts import Occurrences

        given: dict[str, Any] = {key: value for key, value in {**choices, "top": top}.items() if value is not None}
        selection = {key: given.pop(key) for key in _SELECTING if key in given}
        if wrong := [entry for entry in selection.get("where", ()) if "=" not in entry]:
            raise UsageError(f"The condition {wrong[0]!r} has no value. Write it as column=value.")
        check_range("number of words to search for", len(selection.get("search", "").split()), 0, _MOST_WORDS)
        try:
            values = msgspec.structs.asdict(folder.settings().associations) | given
            self.settings = AssociationSettings(**values)
        except TypeError as error:
            raise UsageError(f"Wrong choice for associations: {error}.") from error
        self.runner = folder.runner()
        if "topic" in selection:
            selection["topic"] = find_topic(self.runner, selection["topic"], groups=True).id
        weighted = bool(self.settings.document_weights)
        [documents] = self.runner.columns("selection", weighted=weighted, **selection)
        if not documents["sequences"]:
            folder.progress.notice("No document is in this selection.")
        *mentions, self.codes = unpacked(documents["sequences"])
        weights = weigh_documents(documents["metadata"], self.settings) if weighted else None
        self.contexts: Contexts = find_contexts(Occurrences(*mentions), len(self.codes), self.settings, weights)

    def number(self, name: str) -> int | None:
        """None if the selection does not mention the concept."""
        code = code_of(self.runner.concept_id(name))
        number = int(self.codes.searchsorted(code))
        return number if number < len(self.codes) and self.codes[number] == code else None

    def concepts(self, numbers: Iterable[int]) -> dict[int, Row]:
        """Name, kind and id. A concept that a load has just taken away is left out."""
        prefixes = {id_prefix(int(self.codes[number])): number for number in numbers}
        [found] = self.runner.columns("names", ids=list(prefixes))
        return {
            prefixes[prefix]: {"name": name, "kind": kind, "id": identifier}
            for prefix, identifier, name, kind in zip(*found.values(), strict=True)
        }

    def related(self, name: str) -> Rows:
        from kbuild.link.associations import associates_of

        rows = Rows(("name", "kind", "weight", "count", "rank", "id"))
        if (number := self.number(name)) is not None:
            others, weights, counts = (
                column.tolist() for column in associates_of(self.contexts, number, self.settings)
            )
            known = self.concepts(others)
            for rank, (other, weight, count) in enumerate(zip(others, weights, counts, strict=True), 1):
                if other in known:
                    row = known[other] | {"weight": weight, "count": count, "rank": rank}
                    rows.append({column: row[column] for column in rows.columns})
        return rows


class Associations(Commands):
    def space(self, *, limit: int | None = None, **choices: Unpack[Choices]) -> Rows:
        """Every concept of the selection with its best associates, at most `limit` each."""
        from kbuild.link.associations import concept_space

        space = Space(self._folder, choices, limit)
        edges = concept_space(space.contexts, space.settings)
        known = space.concepts({*edges["start"], *edges["end"]})
        columns = ("concept", "associate", "weight", "count", "rank", "concept_id", "associate_id")
        values = (
            (known[start]["name"], known[end]["name"], weight, count, rank, known[start]["id"], known[end]["id"])
            for start, end, weight, count, rank in edges.iter_rows()
            if start in known and end in known
        )
        rows = Rows.of_values(columns, values)
        rows.sort(key=itemgetter("concept", "concept_id", "rank"))
        return rows

    def score(self, *names: str, **choices: Unpack[Choices]) -> Rows:
        """For two concepts, their relatedness and every measure; for more, joint PMI. None if they never meet."""
        from kbuild.link.associations import joint_pmi, relatedness, score_pair
        from kbuild.link.associations.measures import FORMULAS

        if len(names) < 2:
            raise UsageError("Give at least two concepts.")
        space = Space(self._folder, choices)
        numbers = []
        for name in names:
            if (number := space.number(name)) is None:
                raise UsageError(f"No selected document mentions {name!r}. Widen the selection.")
            numbers.append(number)
        if len(set(numbers)) < len(numbers):
            raise UsageError("Two of those names are one concept. Give different ones.")
        if len(numbers) > 2:
            scores = {"pmi": joint_pmi(space.contexts, numbers)}
        else:
            first, second = numbers
            scores = {"relatedness": float(relatedness(space.contexts, [(first, second)])[0])}
            for measure in [space.settings.measure] if choices.get("measure") else FORMULAS:
                settings = msgspec.structs.replace(space.settings, measure=measure)
                scores[measure] = score_pair(space.contexts, first, second, settings)
        return Rows.of_values(("measure", "score"), scores.items())

    def agreement(self, *, limit: int | None = None, **choices: Unpack[Choices]) -> Rows:
        """For each two measures, how far their lists of `limit` associates overlap, and their ranks correlate."""
        from kbuild.link.associations.agreement import Agreement, measure_agreement

        space = Space(self._folder, choices, limit)
        return Rows.of_values(Agreement._fields, measure_agreement(space.contexts, space.settings))
