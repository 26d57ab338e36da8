"""Joining the entities of loaded vocabularies and triples to the names and terms of the texts."""

import re
from collections.abc import Sequence

import polars as pl

from kbuild.link.concepts.keys import spell, term_key
from kbuild.link.concepts.vocabulary import FUNCTION_WORDS, NEVER_CONCEPTS
from kbuild.records.entities import CLASS, INDIVIDUAL, SUBJECT_HEADING, Entity
from kbuild.records.mentions import KINDS, TERM
from kbuild.records.plurals import singular

_REASON = "vocabulary"
_QUALIFIER = re.compile(r"\s+\([^()]*\)$")
_LAST_WORD = re.compile(r"[a-z]+$")
_SPELLINGS = {
    **{"entity": pl.Int32, "rank": pl.Int32},
    **dict.fromkeys(("written", "lemma", "name_key", "role", "kind"), pl.String),
}
_IS_COMPOUND = pl.col("written").str.contains(r"\S[ _]\S")


class Glossary:
    """The ways in which texts may write each entity."""

    def __init__(self, entities: Sequence[Entity]) -> None:
        self._entities = entities

        def lemma(name: str) -> str:
            def one(last: re.Match[str]) -> str:
                return last[0][:-1] if last[0].endswith("ae") else singular(last[0])

            return _LAST_WORD.sub(one, name.lower().replace("_", " "))

        rows = [
            (number, min(rank, 1), name, lemma(name), spell(name).key, entity.role, entity.kind)
            for number, entity in enumerate(entities)
            for rank, name in enumerate(dict.fromkeys([*entity.names, *(_QUALIFIER.sub("", n) for n in entity.names)]))
        ]
        self._spellings = pl.DataFrame(rows, schema=_SPELLINGS, orient="row").with_columns(
            term_key=term_key(pl.col("lemma")),
            plural_key=term_key(pl.col("written").str.replace_all("_", " ")),
            is_empty=pl.col("lemma").is_in(sorted(NEVER_CONCEPTS)) & ~pl.col("written").str.contains("^[A-Z]{2,}$"),
        )

    def phrases(self) -> list[str]:
        """Those to look for in the running text. A single word must be a noun or a name, which the parser tells."""
        words = pl.col("lemma").str.split(" ")
        ends = (words.list.first(), words.list.last())
        usable = self._spellings.filter(
            words.list.len() > 1,
            pl.col("lemma").str.contains(r"^\S\S.*\p{L}{2}"),  # "S stars" would be found in "the club's stars"
            ~pl.any_horizontal(end.is_in(sorted(FUNCTION_WORDS)) for end in ends),
        )
        terms, names = usable.filter(_looks_common()), usable.filter(~_looks_common())
        return sorted({*terms["lemma"], *terms["written"].str.to_lowercase(), *names["written"]})

    def join(self, usages: pl.DataFrame, occurrences: pl.DataFrame) -> pl.DataFrame:
        """Give the usages that name an entity its key, and add a usage for each of its names.

        The usage of a preferred name has its `entity`, and its `entity_kind` if the texts need not vote on that.
        """
        counts = occurrences.join(usages.filter(~pl.col("local")), on="usage").group_by("own_key").len()
        spellings = self._with_sides(counts)
        keys = self._keys(spellings)
        targets = _targets(usages, _owners(spellings.join(keys.select("entity", "key"), on="entity")))
        is_moved = pl.col("target").is_not_null() & (pl.col("target") != pl.col("key"))
        moved = usages.join(targets, on="usage", how="left", maintain_order="left").with_columns(
            key=pl.coalesce("target", "key"),
            form_reason=pl.when(is_moved & pl.col("form_reason").is_null())
            .then(pl.lit(_REASON))
            .otherwise("form_reason"),
        )
        own = self._usages(keys).with_columns(usage=pl.int_range(pl.len(), dtype=pl.Int32) + usages.height)
        return pl.concat([moved.drop("target"), own], how="diagonal_relaxed")

    def _with_sides(self, counts: pl.DataFrame) -> pl.DataFrame:
        """`is_term` tells whether a spelling is a common noun. Where capitals leave that open, the texts decide."""

        def uses(key: str) -> pl.Expr:
            return pl.col(key).replace_strict(counts["own_key"], counts["len"], default=0, return_dtype=pl.Int64)

        is_acronym = ~_IS_COMPOUND & pl.col("written").str.contains(r"^[\p{Lu}\d.&/-]{2,}s?$")
        is_open = (pl.col("role") == SUBJECT_HEADING) | (_IS_COMPOUND & (pl.col("role") != CLASS))
        is_term = (
            pl.when(pl.col("kind").is_in(KINDS))
            .then(pl.col("kind") == TERM)
            .when(is_acronym)
            .then(False)
            .when(is_open & (uses("term_key") != uses("name_key")))
            .then(uses("term_key") > uses("name_key"))
            .otherwise(_looks_common())
        )
        # A table may write the phrase of a vocabulary with other capitals.
        follows = _IS_COMPOUND & (pl.col("role") == INDIVIDUAL) & (pl.col("kind") == "")
        return (
            self._spellings.with_columns(is_term=is_term)
            .with_columns(is_term=pl.when(follows).then(pl.first("is_term").over("term_key")).otherwise("is_term"))
            .with_columns(own_key=pl.when("is_term").then("term_key").otherwise("name_key"))
        )

    def _keys(self, spellings: pl.DataFrame) -> pl.DataFrame:
        """Namesakes of different datasets are one concept, unless one dataset tells two of them apart."""
        entities = self._entities
        preferred = spellings.filter(pl.col("rank") == 0).with_columns(
            identity=pl.Series([entity.identity for entity in entities], dtype=pl.String),
            dataset=pl.Series([entity.dataset for entity in entities], dtype=pl.Int32),
        )
        is_shared = (pl.col("dataset").drop_nulls().n_unique() < pl.col("dataset").count()).over("own_key")
        key = (
            pl.when(is_shared)
            .then(pl.format("{}={}", "own_key", "identity"))
            .when("is_empty")
            .then(pl.col("own_key") + "=")  # the class Thing is not every "thing"
            .otherwise("own_key")
        )
        known_kind = pl.when(pl.col("kind").is_in(KINDS)).then("kind").when("is_term").then(pl.lit(TERM))
        return preferred.select("entity", "own_key", key=key, form="written", entity_kind=known_kind)

    def _usages(self, keys: pl.DataFrame) -> pl.DataFrame:
        rows = [
            (number, name) for number, entity in enumerate(self._entities) for name in (*entity.names, *entity.aliases)
        ]
        names = pl.DataFrame(rows, schema={"entity": pl.Int32, "written": pl.String}, orient="row")
        is_preferred = pl.col("written") == pl.col("form")
        return names.join(keys, on="entity", maintain_order="left").with_columns(
            entity=pl.when(is_preferred).then("entity"),
            kind=pl.col("entity_kind").fill_null("other"),
            partial=pl.lit(""),
            local=False,
            written_reason=pl.when(~is_preferred).then(pl.lit(_REASON)),
        )


def with_entities(verdicts: pl.DataFrame, entities: pl.DataFrame) -> pl.DataFrame:
    """The verdicts of `correct`, where each entity is wanted under its own name unless the user says otherwise."""
    listed = entities.select("shared_key", own_name="form", own_kind="entity_kind", wanted=True)
    return pl.concat([verdicts, listed]).group_by("shared_key").agg(pl.all().drop_nulls().first())


def _looks_common() -> pl.Expr:
    """Thesauri open each heading with a capital, but write no further one in a common noun."""
    is_title = pl.col("written").str.contains(r"[ _]\p{Lu}\p{Ll}+$")
    is_heading = (pl.col("role") == SUBJECT_HEADING) & ~is_title
    return (pl.col("role") == CLASS) | is_heading | ~pl.col("written").str.contains(r"\p{Lu}")


def _owners(spellings: pl.DataFrame) -> pl.DataFrame:
    """For each `own_key` that one concept has the best right to: its `target` key, and whether it is `preferred`."""
    spellings = spellings.filter(~pl.col("is_empty"))
    phrases = spellings.filter(_IS_COMPOUND)  # which are the same with capitals and without
    rank = pl.col("rank") * 2
    claims = pl.concat(
        [
            spellings.select("own_key", "key", rank),
            spellings.filter("is_term").select(own_key="plural_key", key="key", rank=rank + 1),
            *(phrases.select(own_key=side, key="key", rank=rank + 1) for side in ("term_key", "name_key")),
        ]
    )
    best = claims.filter(pl.col("rank") == pl.col("rank").min().over("own_key")).unique()
    return best.filter(pl.col("own_key").is_unique()).select("own_key", target="key", preferred=pl.col("rank") < 2)


def _targets(usages: pl.DataFrame, owners: pl.DataFrame) -> pl.DataFrame:
    """Names that the texts have merged move together. A mere alias does not overrule what they say a short name is."""
    shared = usages.filter(~pl.col("local")).join(owners, on="own_key", how="left")
    is_head = pl.col("own_key") == pl.col("key")
    # The "Cash" that opens a sentence is not the singer.
    is_noun_as_name = pl.col("key").str.contains(r"\p{Ll}") & ~pl.col("own_key").str.contains(r"\p{Ll}")
    direct = pl.when(is_head | (pl.col("preferred") & ~is_noun_as_name)).then("target")
    together = pl.coalesce(pl.when(is_head).then("target").min().over("key"), direct.min().over("key"))
    return shared.select("usage", target=pl.coalesce(direct, together))
