"""Associations between words, learnt from `corpus.jsonl.gz`, for each list of cues or pairs beside it.

People judged single words of every part of speech, so each word that is no stop word is a concept here. Tokens,
dictionary forms, contexts, lists and relatedness are the product's, with default settings.
"""

from pathlib import Path

import polars as pl

from kbuild.extract.quick import extract_words
from kbuild.link.associations import concept_space, corpus_contexts, relatedness
from kbuild.read.layout import tidy
from kbuild.records.associations import AssociationSettings
from kbuild.records.columns import to_corpus, to_frame
from kbuild.records.findings import Corpus, Findings
from kbuild.records.plurals import singular

_BATCH = 100


def evaluate(folder: Path, out: Path) -> None:
    corpus = _read_corpus(folder / "corpus.jsonl.gz")
    words = corpus.mentions["form"].unique().sort()
    numbers = {word: number for number, word in enumerate(words)}
    mentions = corpus.mentions.with_columns(concept=pl.col("form").replace_strict(numbers, return_dtype=pl.Int32))
    settings = AssociationSettings()
    contexts = corpus_contexts(corpus, mentions, len(words), settings)

    def concepts(asked: pl.Series) -> pl.Series:
        known = [numbers.get(word, numbers.get(singular(word))) for word in asked.str.to_lowercase()]
        return pl.Series(known, dtype=pl.Int32)

    out.mkdir(parents=True, exist_ok=True)
    for path in sorted(folder.glob("*.tsv")):
        gold = pl.read_csv(path, separator="\t", quote_char=None, infer_schema=False)
        if "cue" in gold.columns:
            cues = gold["cue"].unique().sort()
            lists = pl.DataFrame({"word1": cues, "start": concepts(cues)}).join(
                concept_space(contexts, settings), "start"
            )
            answer = lists.select("word1", word2=words.gather(lists["end"]), score=-pl.col("rank")).sort(
                "word1", "word2"
            )
        else:
            pairs = gold.select("word1", "word2", first=concepts(gold["word1"]), second=concepts(gold["word2"]))
            pairs = pairs.drop_nulls()
            scores = relatedness(contexts, pairs.select("first", "second").iter_rows())
            answer = pairs.select("word1", "word2", score=scores)
        answer.write_csv(out / path.name, separator="\t", quote_style="never")


def _read_corpus(path: Path) -> Corpus:
    texts = [tidy(text) for text in pl.read_ndjson(path)["text"]]
    batches = [to_frame(extract_words(texts[at : at + _BATCH]), Findings) for at in range(0, len(texts), _BATCH)]
    return to_corpus(pl.concat(batches).with_columns(id=pl.int_range(pl.len()), text=pl.Series(texts)))
