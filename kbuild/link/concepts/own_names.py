"""Finding the user's own names in the texts, whatever the recogniser made of them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache

import polars as pl

from kbuild.link.concepts.vocabulary import NEVER_CONCEPTS
from kbuild.records.columns import to_frame
from kbuild.records.findings import Corpus
from kbuild.records.mentions import TERM, Mention


def with_own_names(corpus: Corpus, names: list[str]) -> pl.DataFrame:
    """The corpus's mentions, changed and extended so that each occurrence of a name is one.

    A mention inside an occurrence keeps its position, because statements point at it.
    """
    spelt = {" ".join(name.lower().split()): name.strip() for name in sorted(names) if name.strip()}
    if not spelt or corpus.documents.is_empty():
        return corpus.mentions
    present = pl.col("text").str.to_lowercase().str.extract_many(list(spelt), overlapping=True).list.unique()
    hits = corpus.documents.select("document", "text", present=present).filter(pl.col("present").list.len() > 0)
    changed: list[Mention] = []
    places: list[tuple[int, int]] = []
    for document, text, found in hits.iter_rows():
        occurrences = _occurrences(text, [spelt[name] for name in found])
        mentions, sentences = _rows_of(corpus.mentions, document), _rows_of(corpus.sentences, document)
        for position, mention in _claim(text, occurrences, mentions, sentences["start"].to_list()):
            places.append((document, position))
            changed.append(mention)
    index = pl.DataFrame(places, schema={"document": pl.Int32, "mention": pl.Int32}, orient="row")
    rows = index.hstack(to_frame(changed, Mention)).select(corpus.mentions.columns)
    kept = corpus.mentions.join(index, on=["document", "mention"], how="anti")
    return pl.concat([kept, rows]).sort("document", "mention")


def _rows_of(frame: pl.DataFrame, document: int) -> pl.DataFrame:
    documents = frame["document"].to_numpy()
    return frame[bisect_left(documents, document) : bisect_right(documents, document)]


@lru_cache(maxsize=4096)
def _pattern(name: str) -> re.Pattern[str]:
    # The name "IT" is not the word "it".
    flags = re.NOFLAG if name.lower() in NEVER_CONCEPTS else re.IGNORECASE
    return re.compile(rf"(?<!\w){re.escape(' '.join(name.split()))}(?!\w)", flags)


def _occurrences(text: str, names: list[str]) -> Iterator[tuple[int, int, str]]:
    """Of those that overlap, the leftmost and longest."""
    matches = [(match.start(), match.end(), name) for name in names for match in _pattern(name).finditer(text)]
    reached = 0
    for start, end, name in sorted(matches, key=lambda match: (match[0], -match[1], match[2])):
        if start >= reached:
            reached = end
            yield start, end, name


def _claim(
    text: str, occurrences: Iterator[tuple[int, int, str]], mentions: pl.DataFrame, sentence_starts: list[int]
) -> Iterator[tuple[int, Mention]]:
    starts, ends, kinds = (mentions[column].to_list() for column in ("start", "end", "kind"))
    next_position = len(starts)
    for start, end, name in occurrences:
        touched = range(bisect_right(ends, start), bisect_left(starts, end))
        if any(kinds[i] != TERM and starts[i] <= start and end <= ends[i] for i in touched):
            continue
        inside = [i for i in touched if start <= starts[i] and ends[i] <= end]
        if not inside:
            inside, next_position = [next_position], next_position + 1
        sentence = max(bisect_right(sentence_starts, start) - 1, 0)
        for position in inside:
            yield (
                position,
                Mention(
                    start=start,
                    end=end,
                    sentence=sentence,
                    surface=text[start:end],
                    form=name,
                    kind=TERM if name.islower() else "other",
                    anaphor=position != inside[0],
                ),
            )
