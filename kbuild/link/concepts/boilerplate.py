"""Finding what a corpus repeats without meaning it: footers, disclaimers and sign-offs."""

import polars as pl

from kbuild.records.findings import Corpus

_LEAST_DOCUMENTS = 5
_LONGEST_FOOTER = 15  # sentences


def in_boilerplate(corpus: Corpus, mentions: pl.DataFrame) -> pl.Series:
    """For each mention, whether it stands in a repeated sentence or is a sign-off."""
    repeated = _repeated_sentences(corpus).with_columns(repeated=True)
    lengths = corpus.documents["text"].str.len_chars().gather(mentions["document"])
    closes_text = pl.col("end") == lengths
    marked = mentions.select("document", "sentence", "form", closes=closes_text).join(
        repeated, on=["document", "sentence"], how="left", maintain_order="left"
    )
    closing_forms = marked.filter("closes")["form"].implode()
    sign_offs = (
        marked.filter(pl.col("form").is_in(closing_forms))
        .group_by("form")
        .agg(closings=pl.col("closes").sum(), documents=pl.col("document").n_unique())
        .filter(pl.col("closings") >= _LEAST_DOCUMENTS, pl.col("closings") > 0.8 * pl.col("documents"))
    )
    is_sign_off = pl.col("closes") & pl.col("form").is_in(sign_offs["form"].implode())
    return marked.select(pl.col("repeated").is_not_null() | is_sign_off).to_series()


def _repeated_sentences(corpus: Corpus) -> pl.DataFrame:
    # Python slices by character in constant time; polars would scan a long text once for each of its sentences.
    spans = corpus.sentences.group_by("document", maintain_order=True).agg("start", "end")
    texts = corpus.documents["text"]
    hashes: list[int] = []
    for document, starts, ends in spans.iter_rows():
        text = texts[document]
        hashes += [hash(text[start:end].lower()) for start, end in zip(starts, ends, strict=True)]
    sentences = corpus.sentences.select("document", "sentence", hash=pl.Series(hashes, dtype=pl.Int64))
    common = sentences.unique(["hash", "document"])["hash"].value_counts().filter(pl.col("count") >= _LEAST_DOCUMENTS)
    repeated = pl.col("hash").is_in(common["hash"].implode())
    # Drafts and reissues of one text repeat nearly all of it, and that is their content.
    count, size = pl.col("repeated").sum().over("document"), pl.len().over("document")
    is_version = (count == size) | ((count > _LONGEST_FOOTER) & (count > size / 2))
    return sentences.with_columns(repeated=repeated).filter("repeated", ~is_version).select("document", "sentence")
