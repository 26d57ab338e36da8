"""The items of a knowledge base, as a matrix, and by the names that users give them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from kbuild.api.folder import Folder
from kbuild.errors import NameNotResolvedError, UsageError
from kbuild.records.items import DOCUMENTS, ITEM_KINDS
from kbuild.records.rows import SUGGESTIONS

if TYPE_CHECKING:
    from kbuild.learn.items import ItemMatrix, Numbers


def checked_kind(of: str) -> str:
    if of.lower() not in ITEM_KINDS:
        raise UsageError(f"There are no items called {of!r}. Give one of: {', '.join(ITEM_KINDS)}.")
    return of.lower()


def item_matrix(folder: Folder, of: str = DOCUMENTS, *, named: bool = False) -> "ItemMatrix":
    """It has no rows if the graph has no such items. To be `named`, they need the concepts that they mention."""
    from kbuild.pipeline.item_cache import stored_matrix

    of = checked_kind(of)
    return stored_matrix(folder.path, folder.runner().database, of, folder.progress, named=named)


def selected_rows(folder: Folder, matrix: "ItemMatrix", **filters: Any) -> "Numbers":
    """The rows that pass `source`, `since` and `until`, as a user types them."""
    bound = folder.runner().bind("selection", {key: filters.get(key) for key in ("source", "since", "until")})
    return matrix.selected(bound["source"], bound["since"], bound["until"])


def item_row(matrix: "ItemMatrix", name: str) -> int:
    """The item with this id, else key (a table's id, an address, a qualified name), else title, in any letter case."""
    import polars as pl

    if name in matrix.row_of:
        return matrix.row_of[name]
    items, folded = matrix.items.with_row_index("row"), " ".join(name.split()).lower()
    for column in ("key", "name"):
        found = items.filter(pl.col(column).str.to_lowercase() == folded)
        if found.height == 1:
            return int(found["row"][0])
        if found.height:
            raise NameNotResolvedError(f"{name!r} names several items. Give the id of one.", _listed(found))
    alike = _listed(items.filter(pl.col("name").str.to_lowercase().str.contains(folded, literal=True)))
    cure = "Try one of these." if alike else "Give its title or id."
    raise NameNotResolvedError(f"No item is called {name!r}. {cure}", alike)


def item_ids(matrix: "ItemMatrix", names: Iterable[str]) -> list[str]:
    return [matrix.ids[item_row(matrix, name)] for name in names]


def _listed(items: Any) -> list[str]:
    return [f"{name}: {identifier}" for name, identifier in items.select("name", "id").head(SUGGESTIONS).iter_rows()]
