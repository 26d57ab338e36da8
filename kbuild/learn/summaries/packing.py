"""The set of lines that says most in a number of words, by beam search."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kbuild.learn.summaries.words import STOP_WORDS, Floats

_BEAM = 6
_FEWEST_CANDIDATES = 40
_LINE_COST = 3  # in words, so that one full line beats two scraps
_REPEATS = 0.6  # a line with this share of its content words in another says the same


class Candidate(NamedTuple):
    origin: tuple[int, int]  # a sentence gives one line at most
    length: int
    worth: dict[str, float]  # of its words, each of which counts once in a summary
    bonus: float  # what it is worth whatever else is chosen

    @property
    def density(self) -> float:
        return (sum(self.worth.values()) + self.bonus) / (self.length + 4 * _LINE_COST)


class _State(NamedTuple):
    chosen: frozenset[int]
    covered: Floats  # the worth of each word so far
    barred: NDArray[np.bool_]


def best_set(candidates: Sequence[Candidate], limit: int, ideal: float) -> list[int]:
    """The places of the lines with the highest worth / (length + `ideal`), none of which repeats another.

    That is the expected F-measure against a summary of `ideal` words. The list is empty if no line fits `limit`.
    """
    fitting = (at for at, one in enumerate(candidates) if one.length <= limit)
    places = sorted(fitting, key=lambda at: -candidates[at].density)[: _FEWEST_CANDIDATES + limit]
    lines = [candidates[at] for at in places]
    if not lines:
        return []
    stems, column = np.unique([stem for line in lines for stem in line.worth], return_inverse=True)
    row = np.repeat(np.arange(len(lines)), [len(line.worth) for line in lines])
    worth = np.array([value for line in lines for value in line.worth.values()])
    lengths, bonuses = np.array([line.length for line in lines]), np.array([line.bonus for line in lines])
    contents = [line.worth.keys() - STOP_WORDS for line in lines]

    @cache
    def clashes(at: int) -> NDArray[np.bool_]:
        own = contents[at]
        repeats = np.array([len(own & other) >= _REPEATS * max(min(len(own), len(other)), 1) for other in contents])
        return np.asarray(repeats | [line.origin == lines[at].origin or line == lines[at] for line in lines])

    def extended(state: _State, at: int) -> _State:
        covered = state.covered.copy()
        np.maximum.at(covered, column[row == at], worth[row == at])
        return _State(state.chosen | {at}, covered, state.barred | clashes(at))

    beam = [_State(frozenset(), np.zeros(len(stems)), np.zeros(len(lines), dtype=bool))]
    best, highest = beam[0], -1.0
    while beam:
        steps: dict[frozenset[int], tuple[float, _State, int]] = {}
        for state in beam:
            chosen = sorted(state.chosen)
            added = np.bincount(row, np.maximum(worth - state.covered[column], 0)) + bonuses
            used = lengths[chosen].sum() + lengths
            value = (state.covered.sum() + bonuses[chosen].sum() + added) / (used + ideal + _LINE_COST * len(chosen))
            open_ = np.flatnonzero((used <= limit) & ~state.barred)
            for at in open_[np.argsort(-value[open_], kind="stable")[:_BEAM]].tolist():
                steps[state.chosen | {at}] = (value[at], state, at)
        ranked = sorted(steps.values(), key=lambda step: -step[0])[:_BEAM]
        beam = [extended(state, at) for _, state, at in ranked]
        if ranked and ranked[0][0] > highest:
            best, highest = beam[0], ranked[0][0]
    return [places[at] for at in sorted(best.chosen)]
