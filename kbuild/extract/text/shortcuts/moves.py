"""The greedy searches of spaCy's parser and entity recogniser, compiled.

spaCy's own call BLIS for one row in every step, and take Python's lock to test each move.
"""

from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from kbuild.extract.text.shortcuts.products import Floats

Integers = NDArray[np.int64]

# The letters by which spaCy names the kinds of move.
PARSER_MOVES, RECOGNISER_MOVES = "SDLRB", "BILUO"
_SHIFT, _REDUCE, _LEFT, _RIGHT, _BREAK = range(5)
_BEGIN, _INSIDE, _LAST, _UNIT, _OUTSIDE = range(5)
_NONE = -1


class Scorer(NamedTuple):
    hidden_biases: Floats  # two for each hidden unit, which takes the larger
    weights: Floats  # a row for each move
    biases: Floats
    kinds: Integers
    labels: Integers  # 0 for none


@numba.njit(cache=True, fastmath=True)
def _best_move(scorer: Scorer, shares: Floats, tokens: Integers, allowed: NDArray[np.bool_], room: Floats) -> int:
    """`shares[token + 1, place]` is what a token adds to the hidden layer from that place in the state."""
    width = scorer.weights.shape[1]
    sums, hidden = room[0], room[1]
    for i in range(2 * width):
        sums[i] = scorer.hidden_biases[i]
    for place in range(len(tokens)):
        share = shares[tokens[place] + 1, place]
        for i in range(2 * width):
            sums[i] += share[i]
    for i in range(width):
        hidden[i] = max(sums[2 * i], sums[2 * i + 1])
    best, highest = _NONE, np.float32(0)
    for move in range(len(allowed)):
        if allowed[move]:
            score = scorer.biases[move]
            for i in range(width):
                score += hidden[i] * scorer.weights[move, i]
            if best == _NONE or score > highest:
                best, highest = move, score
    return best


@numba.njit(cache=True)
def find_arcs(scorer: Scorer, shares: Floats, starts: Integers) -> tuple[Integers, Integers]:
    """Each token's head and the move that attached it, or -1. `starts` is 1 or -1 where a sentence must or must not."""
    size = len(starts)
    heads, moves, elder = np.full(size, _NONE), np.full(size, _NONE), np.full(size, _NONE)
    # These have a last place for the token -1, and the stacks have that token at the bottom.
    left, right, is_start = np.full(size + 1, _NONE), np.full(size + 1, _NONE), np.zeros(size + 1, np.bool_)
    stack, buffer, sent_back = np.full(size + 3, _NONE), np.full(size + 2, _NONE), np.zeros(size + 1, np.bool_)
    for i in range(size):
        buffer[size + 1 - i], is_start[i] = i, starts[i] == 1
    tokens, kinds, allowed = np.empty(8, np.int64), np.empty(5, np.bool_), np.empty(len(scorer.kinds), np.bool_)
    room = np.empty((2, len(scorer.hidden_biases)), np.float32)
    depth, waiting = 0, size
    while depth or waiting:
        top, first, second = stack[depth + 2], buffer[waiting + 1], buffer[waiting]
        tokens[0], tokens[1], tokens[2], tokens[3], tokens[4] = first, second, top, stack[depth + 1], stack[depth]
        tokens[5], tokens[6], tokens[7] = left[first], left[top], right[top]
        kinds[_SHIFT] = depth == 0 or (waiting > 1 and not is_start[first] and not sent_back[first])
        kinds[_REDUCE] = depth > 1 or (depth == 1 and (waiting == 0 or starts[first] != -1))
        kinds[_LEFT] = kinds[_RIGHT] = depth > 0 and waiting > 0 and not is_start[first]
        kinds[_BREAK] = waiting > 1 and second == first + 1 and not is_start[second] and starts[second] != -1
        for move in range(len(allowed)):
            allowed[move] = kinds[scorer.kinds[move]]
        move = _best_move(scorer, shares, tokens, allowed, room)
        kind = scorer.kinds[move]
        if kind == _BREAK:
            is_start[second] = True
        elif kind == _LEFT:
            if heads[top] != _NONE:
                right[heads[top]] = elder[top]
            heads[top], moves[top], left[first], sent_back[first] = first, move, top, False
            depth -= 1
        elif kind == _REDUCE:
            if heads[top] == _NONE and depth > 1:
                waiting += 1
                buffer[waiting + 1], sent_back[top] = top, True
            depth -= 1
        else:
            if kind == _RIGHT:
                heads[first], moves[first], elder[first], right[top] = top, move, right[top], first
            depth, waiting = depth + 1, waiting - 1
            stack[depth + 2] = first
    return heads, moves


@numba.njit(cache=True)
def find_entities(scorer: Scorer, shares: Floats, starts: Integers, is_space: Integers) -> Integers:
    """The move of each token."""
    size = len(starts)
    moves, tokens, allowed = np.empty(size, np.int64), np.empty(3, np.int64), np.empty(len(scorer.kinds), np.bool_)
    room = np.empty((2, len(scorer.hidden_biases)), np.float32)
    opening = _NONE
    for i in range(size):
        may_go_on = i + 1 < size and starts[i + 1] != 1
        for move in range(len(allowed)):
            kind, label = scorer.kinds[move], scorer.labels[move]
            if opening != _NONE:
                allowed[move] = label == scorer.labels[moves[opening]] and (
                    kind == _LAST or (kind == _INSIDE and may_go_on)
                )
            else:
                allowed[move] = kind == _OUTSIDE or (
                    label != 0 and not is_space[i] and (kind == _UNIT or (kind == _BEGIN and may_go_on))
                )
        tokens[0], tokens[1], tokens[2] = i, opening, _NONE if opening == _NONE else i - 1
        moves[i] = _best_move(scorer, shares, tokens, allowed, room)
        kind = scorer.kinds[moves[i]]
        opening = i if kind == _BEGIN else opening if kind == _INSIDE else _NONE
    return moves
