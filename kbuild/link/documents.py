"""Records to documents and sources. Exact copies of a text are one document."""

import os
import re

import polars as pl

from kbuild.records.graph import node_id

FILE_NAME = rf"([^/{re.escape(os.sep)}]+)$"
IS_DATASET = (pl.col("rdf") != "") | (pl.col("triples").list.len() > 0)  # of a file


def ids_for(label: str, identities: pl.Series) -> pl.Series:
    return pl.Series("id", [node_id(label, identity) for identity in identities.to_list()], dtype=pl.String)


def document_copies(files: pl.DataFrame) -> pl.DataFrame:
    """One row a record: its document's `id`, its text's `text_id`, `source`, `path`, and the fields of `Text`."""
    copies = (
        files.filter(pl.col("texts").list.len() > 0).select("source", "path", "texts").explode("texts").unnest("texts")
    )
    copies = copies.with_columns(text_id=ids_for("Document", copies["text"]))
    own = (copies["identity"] != "").arg_true()
    return copies.with_columns(id=copies["text_id"].clone().scatter(own, ids_for("Document", copies["identity"][own])))


def distinct_documents(copies: pl.DataFrame) -> pl.DataFrame:
    """One row an `id`. Its first copy is the earliest, then the first by path and position."""
    stem = pl.col("path").str.extract(FILE_NAME).str.replace(r"(?i)(.)\.[a-z]\w{0,7}(\.gz)?\s*$", "${1}")
    stem = stem.str.normalize("NFC").str.replace_all(r"\p{Cc}+", " ").str.strip_chars()  # macOS splits off accents
    keyed = pl.col("key") != ""
    untitled = pl.when(keyed).then(pl.format("{} {}", stem, "key")).otherwise(stem)
    return (
        copies.with_columns(
            name=pl.when(pl.col("title") != "").then("title").otherwise(untitled),
            place=pl.when(keyed).then(pl.format("{}#{}", "path", "key")).otherwise("path"),
            key=pl.when(keyed).then("key"),
        )
        .sort("day", "path", nulls_last=True, maintain_order=True)
        .group_by("id", maintain_order=True)
        .agg(
            pl.col("name", "text", "text_id", "path", "key", "pages").first(),
            date=pl.col("day").first(),
            aliases=pl.col("name").unique(maintain_order=True),
            copies=pl.col("place").slice(1),
            metadata=pl.col("metadata").explode().drop_nulls().unique(maintain_order=True),
        )
    )


def source_nodes(listed: pl.DataFrame, files: pl.DataFrame, copies: pl.DataFrame) -> pl.DataFrame:
    """One row a source, with all that was left out of it.

    `listed` has each `source`, whether it is `missing`, and the `path` and `cause` of what was skipped unread, if any.
    `files` has the `problems` met in reading, and `copies` says whether each record `is_foreign`.
    """
    foreign = (
        copies.filter("is_foreign")
        .group_by("source", "path", "language")
        .agg(records=pl.len(), key=pl.col("key").first())
        .select("source", "path", cause=_foreign_notice())
    )
    problems = files.select("source", "path", cause="problems").explode("cause")
    skipped = (
        pl.concat([listed.drop("missing"), problems, foreign])
        .drop_nulls()
        .sort("path", "cause")
        .group_by("source")
        .agg(skipped_paths="path", skipped_causes="cause")
    )
    textless = files.filter((pl.col("mail_kind") != "") | IS_DATASET).select("source", "path")
    used = (
        pl.concat([copies.select(textless.columns), textless]).group_by("source").agg(files=pl.col("path").n_unique())
    )
    sources = (
        listed.select("source", "missing")
        .unique(maintain_order=True)
        .join(skipped, on="source", how="left")
        .join(used, on="source", how="left")
        .rename({"source": "path"})
    )
    return sources.with_columns(
        ids_for("Source", sources["path"]),
        pl.col("files").fill_null(0),
        name=pl.col("path").str.extract(FILE_NAME).fill_null(pl.col("path")),
    )


def _foreign_notice() -> pl.Expr:
    which = (
        pl.when(pl.col("key") == "")
        .then(pl.lit("this text is"))
        .when(pl.col("records") == 1)
        .then(pl.format("the text {} is", "key"))
        .otherwise(pl.format("{} texts, the first being {}, are", "records", "key"))
    )
    notice = "Only facts were skipped: {} in another language ({}). Terms and associations are loaded."
    return pl.format(notice, which, "language")
