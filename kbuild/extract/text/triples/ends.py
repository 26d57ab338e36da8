"""Tying the ends of a triple to mentions."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from kbuild.extract.text.triples.tree import Tree
from kbuild.records.mentions import TERM, Mention


class End(NamedTuple):
    mention: int
    head: int
    tokens: range  # of the mention
    is_name: bool
    is_whole: bool  # the phrase refers to the mention's entity itself, and says no more that matters


class Ends:
    def __init__(self, tree: Tree, mentions: Sequence[Mention]) -> None:
        self._tree, self._mentions = tree, mentions
        self._tokens = [range(bisect_left(tree.start, m.start), bisect_left(tree.start, m.end)) for m in mentions]
        self._mention_at = {token: number for number, tokens in enumerate(self._tokens) for token in tokens}

    def of(self, head: int, phrase: range) -> End | None:
        """The mention that heads a phrase. In "its chairman, Ada Byrne" it is the name."""
        tree = self._tree
        number = self._mention_at.get(head)
        if number is None:
            return None
        tokens = self._tokens[number]
        if self._mentions[number].kind == TERM:
            is_whole = phrase.stop <= tokens.stop and all(
                tree.lower[token] in ("a", "an", "the") for token in range(phrase.start, tokens.start)
            )
            return End(number, head, tokens, False, is_whole)
        return End(number, head, tokens, True, phrase.stop <= tokens.stop)
