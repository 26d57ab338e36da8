"""Applying the user's corrections to usages that have their keys."""

from collections import defaultdict

import polars as pl

from kbuild.link.concepts.keys import SURNAME_MARK, spell
from kbuild.records.curation import Curation

_CURATED = "curated"


def _letters(name: pl.Expr) -> pl.Expr:
    return name.str.to_lowercase().str.replace(r"^the ", "").str.replace_all(r"[^\w+#]", "")


class _Index:
    """Finds the usages that a typed name means."""

    def __init__(self, usages: pl.DataFrame, names: list[str]) -> None:
        typed = pl.DataFrame({"name": names}).with_columns(
            letters=_letters(pl.col("name")), stem=pl.Series([spell(name).key for name in names])
        )

        def matching(spelling: pl.Expr, column: str) -> dict[str, set[int]]:
            found: dict[str, set[int]] = defaultdict(set)
            pairs = usages.select("usage", spelling.alias(column)).join(typed, on=column)
            for name, usage in pairs.select("name", "usage").iter_rows():
                found[name].add(usage)
            return found

        self.written = matching(_letters(pl.col("written")), "letters")
        self.form = matching(_letters(pl.col("form")), "letters")
        self.stem = matching(pl.col("own_key").str.strip_prefix(SURNAME_MARK).str.to_uppercase(), "stem")


class _Corrections:
    def __init__(self, usages: pl.DataFrame, names: list[str]) -> None:
        self.index = _Index(usages, names)
        self.keys: list[str] = usages["key"].to_list()
        self.released: set[int] = set()  # usages that no longer stand for their form
        self.moved: set[int] = set()

    def keys_of(self, name: str) -> set[str]:
        """The concepts called so. An alias counts only when no concept has the name in its own right."""
        written = self.index.written[name]
        own = ((self.index.form[name] | self.index.stem[name]) - self.released) | (written & self.released)
        keys = {self.keys[usage] for usage in own or written}
        return keys if own or len(keys) == 1 else set()

    def separate(self, names: list[str]) -> None:
        claims: dict[int, str] = {}
        # How a mention is written outweighs what its document took it for.
        for matches in (self.index.written, self.index.form, self.index.stem):
            for name in sorted(names):
                for usage in matches[name]:
                    claims.setdefault(usage, name)
        rivals: dict[str, set[str]] = defaultdict(set)
        for usage, name in claims.items():
            rivals[self.keys[usage]].add(name)
        for usage, name in claims.items():
            key, own = self.keys[usage], spell(name).key
            keeper = min(rivals[key], key=lambda rival: (spell(rival).key != key.upper(), -len(rival), rival))
            if name != keeper:
                self.keys[usage] = own if own != key.upper() else f"{own}={name.upper()}"
                self.moved.add(usage)
                if usage not in self.index.form[name] and usage in self.index.written[name]:
                    self.released.add(usage)

    def unite(self, groups: list[list[str]]) -> dict[str, str]:
        """Returns the name of each united concept by key."""
        targets: dict[str, str] = {}
        titles: dict[str, str] = {}

        def root(key: str) -> str:
            while key in targets:
                key = targets[key]
            return key

        for group in filter(None, groups):
            first = root(min(self.keys_of(group[0]), default=spell(group[0]).key))
            titles.setdefault(first, group[0])
            for name in group:
                for key in self.keys_of(name) | ({spell(name).key} if not self.keys_of(name) else set()):
                    if root(key) != first:
                        targets[root(key)] = first
        self.keys = [root(key) if key in targets else key for key in self.keys]
        return {key: title for key, title in titles.items() if key not in targets}


def correct(usages: pl.DataFrame, curation: Curation) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The corrected usages, and for each key that the user speaks of: `own_name`, `own_kind` and `wanted`."""
    listed = {
        name for group in (*curation.same, *curation.different, curation.ignore, curation.names) for name in group
    }
    verdicts: dict[str, tuple[str, str | None, str | None, bool]] = {}
    if listed:
        corrections = _Corrections(usages, sorted(listed))
        for group in curation.different:
            corrections.separate(group)
        before = pl.Series(corrections.keys, dtype=pl.String)
        titles = corrections.unite(curation.same)
        for group in curation.different:
            corrections.separate(group)
        verdicts = {key: (key, title, None, True) for key, title in titles.items()}
        for name, kind in sorted(curation.names.items()):
            for key in corrections.keys_of(name):
                verdicts[key] = (key, titles.get(key, name), kind.lower() or None, True)
        verdicts |= {key: (key, None, None, False) for name in curation.ignore for key in corrections.keys_of(name)}
        after = pl.Series(corrections.keys, dtype=pl.String)
        released, moved = (pl.col("usage").is_in(sorted(rows)) for rows in (corrections.released, corrections.moved))
        usages = usages.with_columns(
            key=after,
            form=pl.when(released).then("written").otherwise("form"),
            local=pl.col("local") & ~after.is_in([key for key, verdict in verdicts.items() if verdict[-1]]),
            form_reason=pl.when(after != before).then(pl.lit(_CURATED)).when(~moved).then("form_reason"),
            written_reason=pl.when(~released).then("written_reason"),
        )
    schema = {"shared_key": pl.String, "own_name": pl.String, "own_kind": pl.String, "wanted": pl.Boolean}
    return usages, pl.DataFrame(list(verdicts.values()), schema=schema, orient="row")
