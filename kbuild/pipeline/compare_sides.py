"""Which documents belong to which side of a comparison, and keeping the matches in the graph."""

import os
from collections.abc import Collection, Sequence

import polars as pl
from msgspec.structs import replace

from kbuild.errors import UsageError
from kbuild.pipeline.versions import digest
from kbuild.records.comparison import MOST_SIDES, Matches
from kbuild.records.graph import Graph
from kbuild.records.learned import Joined, Learned, Outcome

_LISTED = 20


def memberships(graph: Graph, by: str | None) -> pl.DataFrame:
    """A document's `id`, and the `side` and its `name` for each source that holds it or value that it has."""
    if by is not None:
        values = _metadata(graph).filter(pl.col("column").str.to_lowercase() == by.lower())
        side = pl.col("value").str.to_lowercase()
        return values.select("id", side=side, name=pl.col("value").min().over(side)).unique()
    sources = graph.nodes["Source"].select(
        end="id", side="path", name=pl.when(pl.col("name").is_unique()).then("name").otherwise("path")
    )
    held = graph.relationships["IN_SOURCE"].join(graph.nodes["Document"], left_on="start", right_on="id", how="semi")
    return held.join(sources, on="end").select("side", "name", id="start")


def chosen_sides(graph: Graph, members: pl.DataFrame, by: str | None, names: Sequence[str]) -> dict[str, str]:
    """The name of each side that the user means, by its key."""
    known = dict(members.select("side", "name").unique().sort("name").iter_rows())
    columns = _listed(_metadata(graph)["column"].unique().sort().to_list())
    if by is not None and not known:
        raise UsageError(f"No document has a column {by!r}. The columns are: {columns}.")
    what = "sources" if by is None else f"values of {by}"
    hint = f" To compare the values of a column, give --by with one of: {columns}." if by is None else ""
    chosen = {}
    for name in names:
        spellings = {name.strip().lower(), os.path.realpath(os.path.expanduser(name)).lower()}  # noqa: PTH111
        found = [side for side, called in known.items() if spellings & {side.lower(), called.lower()}]
        if not found:
            raise UsageError(f"{name!r} is none of the {what}: {_listed(known.values())}.{hint}")
        chosen[found[0]] = known[found[0]]
    chosen = chosen or known
    if not 2 <= len(chosen) <= MOST_SIDES:
        raise UsageError(f"Name from 2 to {MOST_SIDES} of the {what}: {_listed(known.values())}.{hint}")
    return chosen


def fingerprint_of(members: pl.DataFrame, sides: Sequence[str]) -> str:
    return digest(members.filter(pl.col("side").is_in(sides)).select("id", "side").sort("id", "side").rows())


def with_matches(graph: Graph, learned: Learned) -> Joined:
    kept, stale = [], False
    for matches in learned.matches:
        members = memberships(graph, matches.by)
        first, second = (set(members.filter(side=side)["id"]) for side in matches.sides)
        if pairs := [pair for pair in matches.pairs if pair[0] in first and pair[1] in second]:
            kept.append(replace(matches, pairs=pairs))
            stale |= matches.fingerprint != fingerprint_of(members, matches.sides)
    links = [(min(a, b), max(a, b), score) for matches in kept for a, b, score in matches.pairs]
    if not links:
        return Joined(graph, replace(learned, matches=[]), [])
    frame = pl.DataFrame(links, schema=("start", "end", "score"), orient="row").group_by("start", "end").max()
    return Joined(
        graph.plus(relationships={"SAME_EVENT": frame.sort("start", "end")}),
        replace(learned, matches=kept),
        [Outcome("matches of articles", "compare", frame.height, stale)],
    )


def merged(earlier: Sequence[Matches], found: Sequence[Matches]) -> list[Matches]:
    """Those of other sides stay."""
    latest = {(matches.by or "", matches.sides): matches for matches in (*earlier, *found)}
    return [matches for _, matches in sorted(latest.items()) if matches.pairs]


def _metadata(graph: Graph) -> pl.DataFrame:
    entries = graph.nodes["Document"].select("id", "metadata").explode("metadata").drop_nulls()
    parts = pl.col("metadata").str.splitn("=", 2).struct.rename_fields(["column", "value"])
    return entries.with_columns(parts).unnest("metadata")


def _listed(names: Collection[str]) -> str:
    return (", ".join(list(names)[:_LISTED]) or "none") + ", …" * (len(names) > _LISTED)
