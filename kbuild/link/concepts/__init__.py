"""Deciding which mentions are one concept, and which deserve to be concepts at all."""

from dataclasses import dataclass

import polars as pl

from kbuild.link.concepts.admission import bar_for, broader_terms, in_specifications, is_admitted, salience
from kbuild.link.concepts.boilerplate import in_boilerplate
from kbuild.link.concepts.corrections import correct
from kbuild.link.concepts.description import describe, name_candidates
from kbuild.link.concepts.entities import Glossary, with_entities
from kbuild.link.concepts.identity import identify
from kbuild.link.concepts.keys import LOCAL_MARK
from kbuild.link.concepts.own_names import with_own_names
from kbuild.records.curation import Curation
from kbuild.records.findings import Corpus
from kbuild.records.mentions import HEAD

_USAGE = ["form", "written", "kind", "sure", "partial"]
_COLUMNS = ["concept", "key", "name", "kind", "aliases", "merges", "frequency", "documents", "salience"]


@dataclass(frozen=True)
class Concepts:
    """`concepts` is sorted by `key` and has `concept` (its row number), `key`, `name`, `kind`, `aliases`, `merges`,
    `frequency`, `documents` and `salience`. `mentions` is the corpus's, with a nullable `concept`.
    `entities` has the `concept` of each `entity` of a glossary, unless the user ignores it.
    """

    concepts: pl.DataFrame
    mentions: pl.DataFrame
    entities: pl.DataFrame


def link_concepts(corpus: Corpus, curation: Curation, glossary: Glossary | None = None) -> Concepts:
    """Group the mentions of a corpus into concepts. The entities of a glossary are concepts, mentioned or not."""
    mentions = with_own_names(corpus, [*(glossary.phrases() if glossary else ()), *curation.names])
    usages, occurrences = _usages(mentions, ~in_boilerplate(corpus, mentions))
    bar = bar_for(len(occurrences))
    usages, spoken = identify(usages, occurrences, bar), usages.height
    usages, verdicts = correct(glossary.join(usages, occurrences) if glossary else usages, curation)
    occurrences = occurrences.with_columns(specified=in_specifications(corpus, mentions).gather(occurrences["row"]))
    senses, occurrences = _senses(usages, occurrences, corpus.documents["id"])
    entities = pl.DataFrame(schema={"entity": pl.Int32, "key": pl.String})
    if glossary:
        listed = usages.slice(spoken).with_columns(shared_key="key", uses=0)
        senses = pl.concat([senses, listed], how="diagonal_relaxed")
        entities = listed.drop_nulls("entity")
        verdicts = with_entities(verdicts, entities)

    candidates = (
        name_candidates(senses)
        .lazy()
        .join(verdicts.lazy(), on="shared_key", how="left")
        .with_columns(name=pl.coalesce("own_name", "name"), kind=pl.coalesce("own_kind", "kind"))
        .with_columns(admitted=pl.coalesce("wanted", is_admitted(bar)))
        .collect()
    )
    concepts = candidates.filter("admitted").sort("key").with_columns(concept=pl.int_range(pl.len(), dtype=pl.Int32))
    numbers = concepts.select("key", "concept")
    narrower = broader_terms(candidates.filter(~pl.col("admitted"), pl.col("wanted").is_null()), concepts["key"])
    narrower = narrower.join(numbers, left_on="broader", right_on="key").select("key", "concept")
    concept_of_sense = senses.join(pl.concat([numbers, narrower]), on="key", how="left", maintain_order="left")[
        "concept"
    ]
    occurrences = occurrences.with_columns(concept=concept_of_sense.gather(occurrences["sense"]))

    counts = occurrences.group_by("concept").agg(
        frequency=pl.len().cast(pl.Int32), documents=pl.col("document").n_unique().cast(pl.Int32)
    )
    concepts = (
        concepts.join(counts, on="concept", how="left", maintain_order="left")
        .with_columns(salience=salience())
        .with_columns(pl.col("frequency", "documents", "salience").fill_null(0))
    )
    linked = pl.repeat(None, len(mentions), dtype=pl.Int32, eager=True).scatter(
        occurrences["row"], occurrences["concept"]
    )
    return Concepts(
        describe(concepts, senses.join(numbers, on="key")).select(_COLUMNS),
        mentions.with_columns(concept=linked),
        entities.join(numbers, on="key").select("entity", "concept").sort("entity"),
    )


def _usages(mentions: pl.DataFrame, live: pl.Series) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The distinct usages, and the `usage` of each live mention. An anaphor has the usage of its antecedent."""
    row = pl.int_range(pl.len(), dtype=pl.Int32)
    source = row + (pl.col("antecedent") - pl.col("mention")).fill_null(0)
    is_written_out = ~pl.col("anaphor") & (pl.col("partial") != HEAD)
    mentions = mentions.with_columns(written=pl.when(is_written_out).then("surface").otherwise("form"))
    # Rows are matched by a 64-bit hash, which is much faster than by the strings.
    hashes = mentions.select(_USAGE).hash_rows()
    rows = mentions.select("document", "anaphor", row=row, source=source).filter(live)
    rows = rows.with_columns(hash=hashes.gather(rows["source"]))
    distinct = rows.select("hash", "source").unique("hash").with_columns(usage=row)
    usages = mentions.select(_USAGE)[distinct["source"]].with_columns(usage=row)
    occurrences = rows.join(distinct, on="hash", maintain_order="left").select("row", "document", "anaphor", "usage")
    return usages, occurrences


def _senses(usages: pl.DataFrame, occurrences: pl.DataFrame, ids: pl.Series) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Split each local usage by document. Returns the senses, and the occurrences with their `sense`."""
    home = pl.when(usages["local"].gather(occurrences["usage"])).then("document").otherwise(-1)
    occurrences = occurrences.with_columns(home=home)
    senses = (
        occurrences.group_by("usage", "home")
        .agg(pl.col("specified").any(), uses=(~pl.col("anaphor")).sum())
        .with_columns(sense=pl.int_range(pl.len(), dtype=pl.Int32))
    )
    occurrences = occurrences.join(senses.drop("uses", "specified"), on=["usage", "home"]).select(
        "row", "document", "sense"
    )
    document_id = pl.lit(ids).gather(pl.when(pl.col("home") >= 0).then("home"))
    senses = senses.join(usages, on="usage", maintain_order="left").with_columns(
        shared_key="key", key=pl.concat_str("key", document_id, separator=LOCAL_MARK, ignore_nulls=True)
    )
    return senses, occurrences
