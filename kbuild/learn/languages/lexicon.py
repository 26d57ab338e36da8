"""From the space to words: its dimensions as word lists, and each word's counterparts in the main language."""

import numpy as np

from kbuild.learn.items import Dense, best_first, unit_length
from kbuild.learn.languages.space import Side, Space
from kbuild.records.languages import Dimension, Lexicon

_SHOWN_DIMENSIONS = 100
_SHOWN_WORDS = 6
_CANDIDATES = 12
_MOST_COUNTERPARTS = 2  # a compound has two
_WEAKEST = 0.1
_RIVAL = 0.4  # of the best counterpart's score
_BLOCK = 1_000  # words at a time


def lexicon_of(space: Space, main: str) -> Lexicon:
    vectors = {language: side.projection.of_stems(side.words["stem"]) for language, side in space.sides.items()}
    words = {
        language: dict.fromkeys(side.words["stem"], "")
        if language == main
        else _counterparts(side, unit_length(vectors[language]), space.sides[main], unit_length(vectors[main]))
        for language, side in space.sides.items()
    }
    return Lexicon(main, space.sides[main].holders.shape[1], words, _dimensions(space, vectors, main))


def _counterparts(side: Side, vectors: Dense, main: Side, main_vectors: Dense) -> dict[str, str]:
    """The space proposes. Words that share their pieces lie together in it, so the aligned texts choose among them."""
    stems, names = side.words["stem"].to_list(), main.words["name"].to_list()
    sizes, main_sizes = np.diff(side.holders.indptr), np.diff(main.holders.indptr)
    by_text, count, found = main.holders.T.tocsr(), min(_CANDIDATES, len(names)), {}
    for start in range(0, len(stems), _BLOCK):
        block = slice(start, start + _BLOCK)
        cosines = vectors[block] @ main_vectors.T
        near = np.sort(np.argpartition(-cosines, count - 1, axis=1)[:, :count], axis=1)
        together = np.take_along_axis((side.holders[block] @ by_text).toarray(), near, axis=1)
        agreement = together / np.sqrt(sizes[block, None] * main_sizes[near]).clip(1)
        scores = (np.take_along_axis(cosines, near, axis=1) * agreement).round(4)
        for stem, candidates, row in zip(stems[block], near, scores, strict=True):
            best = np.argsort(-row, kind="stable")[:_MOST_COUNTERPARTS]
            if kept := [names[candidates[at]] for at in best if row[at] >= max(_WEAKEST, _RIVAL * row[best[0]])]:
                found[stem] = " ".join(kept)
    return found


def _dimensions(space: Space, vectors: dict[str, Dense], main: str) -> list[Dimension]:
    """A dimension has two ends. The one shown is that of the main language's most telling word."""
    shown = space.correlations[:_SHOWN_DIMENSIONS]
    weights = {
        language: vectors[language][:, : len(shown)] * np.sqrt(np.diff(side.holders.indptr))[:, None]
        for language, side in space.sides.items()
    }
    signs = np.sign(weights[main].max(axis=0) + weights[main].min(axis=0))

    def leading(language: str, number: int) -> list[str]:
        best = best_first(weights[language][:, number] * signs[number], _SHOWN_WORDS, digits=6)
        return space.sides[language].words["name"].gather(best).to_list()

    return [
        Dimension(round(float(correlation), 3), {language: leading(language, number) for language in space.sides})
        for number, correlation in enumerate(shown)
    ]
