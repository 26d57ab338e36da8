"""Tying the ends of a triple to mentions."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from kbuild.extract.text.triples.tree import Tree
from kbuild.records.mentions import HEAD, TERM, Mention, word_set

_RIVALS_SEARCHED = 8
_MOST_MODIFIERS = 9
UNITS = word_set("unit subsidiary division affiliate")
_OWNED = word_set("wholly majority owned -")


class End(NamedTuple):
    mention: int
    kind: str
    tokens: range  # of the mention
    head: int
    phrase: range  # of the whole end
    antecedent: range | None  # of an anaphor: the tokens of the mention that it stands for
    is_thing: bool  # the name of a product or the like, or a term that holds one
    is_contested: bool  # an anaphor that was resolved past a fitting name in its own sentence

    @property
    def anaphor(self) -> bool:
        return self.antecedent is not None

    @property
    def is_name(self) -> bool:
        return self.kind != TERM


class Ends:
    def __init__(self, tree: Tree, mentions: Sequence[Mention]) -> None:
        self._tree, self._mentions = tree, mentions
        self._tokens = [range(bisect_left(tree.start, m.start), bisect_left(tree.start, m.end)) for m in mentions]
        self._mention_at = {token: number for number, tokens in enumerate(self._tokens) for token in tokens}
        for number, mention in enumerate(mentions):
            if mention.partial == HEAD and not mention.anaphor:
                self._tokens[number] = range(self._tokens[number].start - 1, self._tokens[number].stop)

    def at(self, head: int, phrase: range) -> End | None:
        """The mention that heads a phrase."""
        number = self._mention_at.get(head)
        if number is None:
            return None
        mention = self._mentions[number]
        antecedent = None if mention.antecedent is None else self._tokens[mention.antecedent]
        tokens, is_thing = self._tokens[number], mention.kind in ("product", "other") or mention.partial == HEAD
        return End(number, mention.kind, tokens, head, phrase, antecedent, is_thing, self._is_contested(number))

    def _is_contested(self, number: int) -> bool:
        mention = self._mentions[number]
        if not mention.anaphor:
            return False
        earlier = self._mentions[max(0, number - _RIVALS_SEARCHED) : number]
        forms = {other.form for other in earlier if (other.sentence, other.kind) == (mention.sentence, mention.kind)}
        return bool(forms) and mention.form not in forms

    def name_at(self, token: int | None) -> str | None:
        """The full name of what the token refers to, if it has one."""
        number = None if token is None else self._mention_at.get(token)
        return None if number is None or self._mentions[number].kind == TERM else self._mentions[number].form

    def name_near(self, token: int, step: int) -> End | None:
        """The name that is written so many places from the token, as a phrase of its own."""
        place = self._tree.near(token, step)
        end = None if place is None else self.at(place, range(0))
        if end is None or not end.is_name or end.anaphor or (step and token in end.tokens):
            return None
        return end._replace(head=end.tokens[-1], phrase=end.tokens)

    def owned_at(self, noun: int) -> tuple[int, End] | None:
        """In "Acme's wholly owned Beta unit", the last token of the owner, and the name of the unit."""
        tree = self._tree
        if tree.lower[noun] not in UNITS or tree.near(noun, -3) is None:
            return None
        name = self.name_near(noun, -2 if tree.word[noun - 1] == ">" else -1)
        if name is None or name.kind != "organization":
            return None
        for token in range(name.tokens.start - 1, max(-1, name.tokens.start - _MOST_MODIFIERS), -1):
            if tree.tag[token] == "POS" or tree.lower[token] == "its":
                return token - (tree.tag[token] == "POS"), name
            if tree.lower[token] not in _OWNED and not tree.is_bracketed(token):
                break
        return None

    def of(self, head: int, phrase: range) -> End | None:
        """The mention that a phrase refers to: in "its chairman, Ada Byrne, left", the name."""
        tree = self._tree
        end = self.at(head, phrase)
        if (end is None or not end.is_name or end.anaphor) and (owned := self.owned_at(head)):
            unit = owned[1]
            return unit._replace(tokens=range(unit.tokens.start, head + 1), head=head, phrase=phrase)
        if (end is None or not end.is_name) and (apposed := tree.child(head, ("appos",))) is not None:
            name = self.at(apposed, range(tree.left[apposed], apposed + 1))
            if (
                name
                and name.is_name
                and tree.tag[head] == "NN"
                and name.kind != "place"
                and name.phrase.start <= phrase.stop + 1
                and not (tree.word[name.tokens.start - 1] == "(" and tree.is_technical)  # "your problem (K200)"
            ):
                return name
        return end
