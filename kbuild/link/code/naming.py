"""Documents and messages that name a class or a module."""

import re
from collections import defaultdict
from collections.abc import Sequence

import polars as pl

from kbuild.link.code.symbols import Symbol
from kbuild.records.code import CLASS_KINDS, FUNCTION

_CUE = "(?:class|interface|struct|enum)"
_CANDIDATE = rf"\b(?:{_CUE} )?(?:[a-z_]\w*(?:\.\w+)+|[A-Z]\w+(?:[.#]\w+)*)(?: {_CUE}\b)?"
_PARTS = re.compile(rf"({_CUE} )?(\S+)( {_CUE})?")
_IS_COINED = re.compile(r"[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}").search
_FILE_SUFFIXES = {"java", "cs", "py", "ts", "tsx", "js", "jsx", "go"}


def named_in_documents(documents: pl.DataFrame, symbols: Sequence[Symbol], ids: dict[Symbol, str]) -> pl.DataFrame:
    """`start`, `end` and `weight`. A name must fit one class, and be more than an everyday word with a capital."""
    by_name: dict[str, set[Symbol]] = defaultdict(set)
    for symbol in symbols:
        if symbol.kind != FUNCTION and "." in symbol.qualified:
            by_name[symbol.qualified].add(symbol)
        if symbol.kind in CLASS_KINDS:
            by_name[symbol.name].add(symbol)
            if symbol.owner:
                by_name[f"{symbol.owner.name.rpartition('.')[2]}.{symbol.name}"].add(symbol)

    def meant(candidate: str) -> str | None:
        before, chain, after = _PARTS.fullmatch(candidate).groups()  # type: ignore[union-attr]
        parts = re.split("[.#]", chain)
        for size in range(len(parts), 0, -1):
            if found := by_name.get(".".join(parts[:size])):
                symbol, *others = found
                member = parts[size] if size < len(parts) else ""
                has_member = member in symbol.values or f"{member}()" in symbol.values or member in _FILE_SUFFIXES
                is_clear = size > 1 or before or after or has_member or _IS_COINED(parts[0])
                return ids[symbol] if is_clear and not others else None
        return None

    found = documents.select(start="id", candidate=pl.col("text").str.extract_all(_CANDIDATE)).explode("candidate")
    meanings = {candidate: end for candidate in found["candidate"].drop_nulls().unique() if (end := meant(candidate))}
    meaning = pl.col("candidate").replace_strict(meanings, default=None, return_dtype=pl.String)
    return (
        found.select("start", end=meaning)
        .drop_nulls()
        .group_by("start", "end")
        .agg(weight=pl.len())
        .sort("start", "end")
    )
