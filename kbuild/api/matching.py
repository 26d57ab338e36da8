"""The best match for a partial triple: from names to the model's items, and back."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from kbuild.api.types import unknown_predicate
from kbuild.errors import NameNotResolvedError, NotLearnedError, UsageError
from kbuild.learn.types.prediction import Model
from kbuild.records.rows import ALL_ROWS, Rows
from kbuild.records.types import NamedTriple, predicate_id
from kbuild.store.runner import Runner

_COLUMNS = ("subject", "predicate", "object", "probability", "status")


class Matcher:
    def __init__(self, runner: Runner, relations: Rows, path: Path) -> None:
        try:
            with path.open("rb") as file:
                self._model = Model(**np.load(file))
        except (FileNotFoundError, BadZipFile, EOFError, ValueError) as error:
            raise NotLearnedError("predictions", "learn types") from error
        self._runner, self._relations = runner, relations
        self._items = dict(zip(self._model.ids.tolist(), self._model.items.tolist(), strict=True))
        self._predicates = {predicate_id(name): name for relation in relations for name in relation["predicates"]}
        self._id = cache(self._look_up)

    def best(self, parts: tuple[str | None, ...], limit: int) -> Rows:
        """At most one of `parts` is None. What is a fact already is no prediction."""
        ids = [None if name is None else self._id(name, place == 1) for place, name in enumerate(parts)]
        cell = np.array([self._items[id_] if id_ else 0 for id_ in ids])
        names = self._names([id_ for id_ in ids if id_])
        given = [names[id_] if id_ else None for id_ in ids]
        if None not in ids:
            return _rows([(*given, self._model.probabilities(cell[None])[0])][:limit])
        place = ids.index(None)
        facts = self._runner.run(
            "facts", subject=ids[0], predicates=[given[1]] if ids[1] else None, object=ids[2], limit=ALL_ROWS
        )
        known = {(row["subject_id"], predicate_id(row["predicate"]), row["object_id"])[place] for row in facts}
        excluded = {self._items.get(id_) for id_ in (*known, *ids)}
        present = self._predicates.keys() if place == 1 else self._typed()
        leaders = {item: id_ for id_, item in reversed(self._items.items()) if id_ in present and item not in excluded}
        items, probabilities = self._model.completions(cell, place)
        order = [at for at in np.argsort(-probabilities, kind="stable") if items[at] in leaders and probabilities[at]]
        found = {leaders[items[at]]: probabilities[at] for at in order[:limit]}
        names = self._names(list(found))
        return _rows([(*given[:place], names[id_], *given[place + 1 :], chance) for id_, chance in found.items()])

    def scored(self, triples: list[NamedTriple]) -> Rows:
        """In their order. A triple with a part that the model lacks has no probability."""

        @cache
        def item(name: str, is_predicate: bool) -> int:
            with suppress(NameNotResolvedError, UsageError):
                return int(self._items[self._id(name, is_predicate)])
            return -1

        cells = np.array([[item(name, place == 1) for place, name in enumerate(row)] for row in triples], np.int64)
        is_known = cells.reshape(-1, 3).min(axis=1) >= 0
        chances = iter(self._model.probabilities(cells[is_known]) if is_known.any() else ())
        return _rows([(*row, next(chances) if known else None) for row, known in zip(triples, is_known, strict=True)])

    def _look_up(self, name: str, is_predicate: bool) -> str:
        if is_predicate:
            wanted = " ".join(name.lower().split())
            id_ = next((id_ for id_, predicate in self._predicates.items() if predicate.lower() == wanted), None)
            if id_ is None:
                raise unknown_predicate(name, self._relations)
        else:
            id_ = self._runner.concept_id(name)
        if id_ not in self._items:
            raise UsageError(f"{name!r} had no fact when the types were learned, so nothing can be predicted for it.")
        return id_

    def _typed(self) -> set[str]:
        return {row["id"] for row in self._runner.columns("type-members", limit=ALL_ROWS)}

    def _names(self, ids: list[str]) -> dict[str, str]:
        [found] = self._runner.columns("names", ids=ids)
        return self._predicates | dict(zip(found["ids"], found["names"], strict=True))


def _rows(predictions: list[tuple[object, ...]]) -> Rows:
    rows = Rows.of_values(_COLUMNS, ((*row, "prediction") for row in predictions))
    for row in rows:
        row["probability"] = None if row["probability"] is None else float(f"{row['probability']:.6g}")
    return rows
