"""A dependency parse as plain lists, which are many times quicker to walk than spaCy's tokens."""

from collections.abc import Callable, Container, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from kbuild.extract.text.mentions.shapes import is_technical

if TYPE_CHECKING:
    from spacy.tokens import Doc

SEPARATORS = frozenset({",", ";", ":", "--", "—", "–", "(", "-LRB-", "...", "["})
VALUES = frozenset({"DATE", "TIME", "MONEY", "PERCENT", "QUANTITY", "CARDINAL"})
_MOST_DEPENDANTS = 50  # searching more for each of them would take quadratic time in a run-on sentence
_LEMMAS = {"instal": "install", "’": "be", "’s": "be", "’m": "be", "’re": "be", "’ve": "have"}  # the lemmatiser's slips
_LABELS = ("LOWER", "LEMMA", "TAG", "POS", "DEP", "ENT_TYPE")


class Tree:
    """All sentences of one text. Tokens are their positions; a sentence's root is its own head."""

    def __init__(self, doc: "Doc") -> None:
        self.size = len(doc)
        table = doc.to_array([*_LABELS, "HEAD", "IDX", "LENGTH", "SPACY", "ORTH"]).reshape(self.size, 11).T
        labels = [*table[: len(_LABELS)].tolist(), table[-1].tolist()]
        strings = {key: doc.vocab.strings[key] for key in set().union(*labels)}
        columns: list[list[str]] = [[strings[key] for key in column] for column in labels]
        self.lower, self.lemma, self.tag, self.pos, self.dep, self.entity, self.word = columns
        self.lemma = [_LEMMAS.get(lemma, lemma) for lemma in self.lemma]
        steps, starts, lengths, spaces = table[len(_LABELS) : -1].astype("int64").tolist()
        self.head: list[int] = [token + step for token, step in enumerate(steps)]
        self.start: list[int] = starts
        self.end: list[int] = [start + length for start, length in zip(starts, lengths, strict=True)]
        self._spaced: list[int] = spaces
        self.children: list[list[int]] = [[] for _ in steps]
        self.top_down: list[int] = []
        for token, head in enumerate(self.head):
            if head == token:
                self.top_down.append(token)
            elif self.pos[token] != "SPACE" or self.dep[token] != "dep":
                self.children[head].append(token)
        for token in self.top_down:
            self.top_down.extend(self.children[token])
        self.left = list(range(self.size))
        self.right = list(range(self.size))
        for token in reversed(self.top_down):
            head = self.head[token]
            if self.left[token] < self.left[head]:
                self.left[head] = self.left[token]
            if self.right[token] > self.right[head]:
                self.right[head] = self.right[token]
        self.sentences = [range(span.start, span.end) for span in doc.sents] if self.size else []
        self._sentence = [number for number, sentence in enumerate(self.sentences) for _ in sentence]

    @cached_property
    def is_technical(self) -> bool:
        return is_technical(self.word[sentence.start : sentence.stop] for sentence in self.sentences)

    def is_closed(self, token: int) -> bool:
        """Whether the token's sentence ends as prose does, unlike a heading, a subject line or a command."""
        stop = self.sentences[self._sentence[token]].stop
        return not {".", ":", "!"}.isdisjoint(self.word[stop - 2 : stop])

    def child(self, token: int, deps: Container[str]) -> int | None:
        """The first dependant of one of these kinds."""
        for child in self.children[token][:_MOST_DEPENDANTS]:
            if self.dep[child] in deps:
                return child
        return None

    def is_name(self, token: int) -> bool:
        return self.pos[token] == "PROPN"

    def is_time(self, token: int) -> bool:
        return token < self.size and self.entity[token] in ("DATE", "TIME")

    def near(self, token: int, step: int) -> int | None:
        """The token so many places on, if it is in the same sentence."""
        other = token + step
        return other if 0 <= other < self.size and self._sentence[other] == self._sentence[token] else None

    def after(self, token: int, most: int) -> list[int]:
        """The next tokens of the same sentence."""
        return list(range(token + 1, min(token + 1 + most, self.sentences[self._sentence[token]].stop)))

    def is_bracketed(self, token: int) -> bool:
        """Whether the token is an angle bracket, or the last word inside a pair, as a ticker is."""
        return self.word[token] == "<" or ">" in self.word[token : token + 2]

    def tag_near(self, token: int, step: int) -> str:
        other = self.near(token, step)
        return "" if other is None else self.tag[other]

    def is_word(self, token: int) -> bool:
        """False for a symbol, and for a piece of a hyphenated word, which the parser may take for a phrase."""
        word = self.word[token]
        return (word[0].isalnum() or word[-1].isalnum() or word == "%") and not self.is_hyphen(token + 1)

    def is_hyphen(self, token: int) -> bool:
        """Whether the token joins two halves of a word."""
        return (
            0 < token < self.size - 1
            and self.word[token] == "-"
            and not (self._spaced[token - 1] or self._spaced[token])
        )

    def follows_comma(self, token: int) -> bool:
        """Whether punctuation sets the token's phrase off from what comes before."""
        first = self.left[token]
        return self.word[first] in SEPARATORS or (first > 0 and self.word[first - 1] in SEPARATORS)

    def text(self, tokens: Iterable[int], spelling: Callable[[int], str] | None = None) -> str:
        """The tokens as written, with one space wherever the text has any or tokens were left out."""
        pieces, previous = [], -2
        for token in tokens:
            if token != previous + 1 or self._spaced[previous]:
                pieces.append(" ")
            pieces.append(spelling(token) if spelling else self.word[token])
            previous = token
        return " ".join("".join(pieces).split())
