"""Linguistic, positional and graph features of a document's triples and words. None of them names a word."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from kbuild.learn.summaries.words import GRAMMAR, PERSONAL, PRONOUNS, REPORTING, Floats, Words, content_of
from kbuild.records.mentions import TERM, word_set
from kbuild.records.pagerank import pagerank_of
from kbuild.records.wordlists import CALENDAR

# Past these, a position or a count tells no more, and a book looks to the model like a long article.
_FAR_SENTENCE = 60
_MANY = 30
_QUOTATION = re.compile(r'"[^"\n]*"|“[^”\n]*”')
_CLOSED_CLASSES = tuple(map(word_set, ("a the", "in of to", "say says", "is are has will", "but that which who when")))
_CONTRAST = re.compile(r"\W*(?:But|And|However|Yet|Still|So|Meanwhile|Also)\b")


class Features:
    def __init__(self, words: Words) -> None:
        self._words = words
        self._parts = [words.parts_of(said) for said in words.material.statements]
        self._triple_sentence = np.array([words.sentence_at(s.start) for s in words.material.statements], dtype=int)
        self._quoted = np.zeros(len(words.stem))
        for quotation in _QUOTATION.finditer(words.material.text):
            self._quoted[slice(*np.searchsorted(words.offset, quotation.span()))] = 1
        self._stems = self._of_stems()
        self._sentences = self._of_sentences()

    def of_triples(self) -> Floats:
        """One row a statement."""
        words, statements = self._words, self._words.material.statements
        rows = []
        for said, (subject, predicate, object_) in zip(statements, self._parts, strict=True):
            kinds = [words.concepts[end].kind if end else None for end in (said.subject_id, said.object_id)]
            linguistic = [
                *(said.confidence, said.fact, said.negated, said.modality is not None, said.speaker is not None),
                *(kind == wanted for kind in kinds for wanted in (None, TERM, "person", "place")),
                *(np.log1p(len(part)) for part in (subject, predicate, object_)),
                *(not predicate, not object_, said.subject.lower() in PRONOUNS, " " in said.predicate),
                any(character.isdigit() for character in said.object),
                said.object.lower() in CALENDAR,
            ]
            rows.append([*linguistic, *self._typical(subject), *self._typical(predicate), *self._typical(object_)])
        return np.column_stack([np.array(rows, dtype=float), self._in_graph(), self._sentences[self._triple_sentence]])

    def of_words(self, triple_scores: Floats) -> Floats:
        """One row a word of the text, given how likely each triple is to belong in the summary."""
        words = self._words
        best_of_stem, best_of_sentence = np.zeros(len(words.numbers)), np.zeros(len(words.sentences))
        np.maximum.at(best_of_sentence, self._triple_sentence, triple_scores)
        in_role = np.zeros((len(words.stem), 3))
        bounds = np.searchsorted(words.sentence, [self._triple_sentence, self._triple_sentence + 1]).T
        for parts, score, (first, last) in zip(self._parts, triple_scores, bounds, strict=True):
            for role, numbers in enumerate(map(self._numbers, parts)):
                best_of_stem[numbers] = np.maximum(best_of_stem[numbers], score)
                held = (words.stem[first:last, None] == numbers).any(axis=1)
                in_role[first:last, role] = np.maximum(in_role[first:last, role], held * score**0.5)
        commas = [comma.start() for comma in re.finditer(",", words.material.text)]
        clause = np.searchsorted(commas, words.offset) - np.searchsorted(commas, words.sentence_starts)[words.sentence]
        pairs = words.stem * len(words.numbers) + np.roll(words.stem, -1)
        _, pair, uses = np.unique(pairs, return_inverse=True, return_counts=True)
        own = np.column_stack([self._stems[words.stem], best_of_stem[words.stem]])
        content = own * words.is_content[:, None]
        return np.column_stack(
            [
                content,
                np.roll(content[:, :2], 1, axis=0) + np.roll(content[:, :2], -1, axis=0),
                own[:, :2] * ~words.is_content[:, None],
                words.is_content,
                *(words.among(kind) for kind in (GRAMMAR, PRONOUNS, PERSONAL, REPORTING, *_CLOSED_CLASSES)),
                *([word.endswith(ending) for word in words.written] for ending in ("ed", "ing", "s")),
                _damped(np.maximum(uses[pair], np.roll(uses[pair], 1)) - 1),
                _damped(words.place),
                words.place / np.bincount(words.sentence)[words.sentence],
                np.minimum(clause, 3),
                np.diff(clause, append=-1) != 0,
                in_role,
                self._quoted,
                best_of_sentence[words.sentence],
                self._sentences[words.sentence],
            ]
        )

    def _of_stems(self) -> Floats:
        words, size = self._words, len(self._words.numbers)
        count = np.bincount(words.stem, minlength=size)
        first = np.unique(words.stem, return_index=True)[1]
        capitals = np.array([word[0].isupper() for word in words.written]) & (words.place > 0)
        names = content_of(" ".join(c.name for c in words.material.concepts if c.kind != TERM))
        people = content_of(" ".join(c.name for c in words.material.concepts if c.kind == "person"))
        terms = content_of(" ".join(c.name for c in words.material.concepts if c.kind == TERM))
        roles = np.zeros((size, 3))
        for parts in self._parts:
            for role, part in enumerate(parts):
                roles[self._numbers(part), role] += 1
        return np.column_stack(
            [
                _damped(count),
                np.log1p(np.minimum(words.sentence[first], _FAR_SENTENCE)),
                count == 1,
                np.sqrt(count / len(words.stem)),
                _damped(np.bincount(words.stem, 1 / (1 + words.sentence / 5), size)),
                np.bincount(words.stem, capitals, size) / count,
                np.bincount(words.stem, self._quoted, size) / count,
                [np.log(len(words.written[at])) for at in first],
                [words.written[at].isdigit() for at in first],
                [words.written[at].lower() in CALENDAR for at in first],
                [words.written[at].endswith("ly") for at in first],
                *(words.among(kind)[first] for kind in (names, people, terms)),
                _damped(roles),
            ]
        )

    def _of_sentences(self) -> Floats:
        words, size = self._words, len(self._words.sentences)
        position = np.minimum(np.arange(size), _FAR_SENTENCE)
        length = words.by_sentence(np.ones(len(words.stem)))
        content = words.by_sentence(words.is_content)
        is_new = np.diff(np.maximum.accumulate(words.stem), prepend=-1) > 0
        count = np.bincount(words.stem)[words.stem]

        def mean(values: Any) -> Floats:
            return words.by_sentence(values * words.is_content) / (content + 1)

        return np.column_stack(
            [
                np.log1p(position),
                np.arange(size) / size,
                *(position == place for place in range(3)),
                np.full(size, np.log(np.clip(size, 5, 2 * _FAR_SENTENCE))),
                np.log(np.clip(length, 1, 60)),
                length < 8,
                content / (length + 1),
                *(mean(self._stems[words.stem, column]) for column in (0, 1, 2, 5)),
                mean(is_new * _damped(count - 1)),  # it brings in what the text goes on to speak of
                words.by_sentence(self._quoted) / (length + 1),
                *(words.by_sentence(words.among(kind)) > 0 for kind in (PERSONAL, REPORTING)),
                words.by_sentence(words.among(PRONOUNS) & (words.place == 0)),
                words.by_sentence(np.array([word.isdigit() for word in words.written])) > 0,
                ["?" in sentence for sentence in words.sentences],
                [bool(_CONTRAST.match(sentence)) for sentence in words.sentences],
                _damped(np.bincount(self._triple_sentence, minlength=size)),
                _cohesion(words),
            ]
        )

    def _in_graph(self) -> Floats:
        """Where each triple's ends lie in the graph that the triples make: concepts, else phrases, are its nodes."""
        statements = self._words.material.statements
        ends = [(s.subject_id or s.subject.lower(), s.object_id or s.object.lower()) for s in statements]
        numbers = {node: number for number, node in enumerate(dict.fromkeys(node for pair in ends for node in pair))}
        subject, object_ = np.array([[numbers[node] for node in pair] for pair in ends], dtype=np.int64).T
        start, end, size = np.r_[subject, object_], np.r_[object_, subject], len(numbers)
        degree = np.bincount(start, minlength=size)
        concepts = self._words.concepts
        nodes = np.column_stack(
            [
                _damped(np.bincount(subject, minlength=size)),
                _damped(np.bincount(object_, minlength=size)),
                _damped(np.bincount(start, degree[end], size)),  # what two steps reach
                _damped(pagerank_of(start, end, np.ones(len(start)), size)),
                degree / degree.max(),
                _damped([len(concepts[node].offsets) if node in concepts else 0 for node in numbers]),
            ]
        )
        _, pair, parallel = np.unique(subject * size + object_, return_inverse=True, return_counts=True)
        return np.column_stack([nodes[subject], nodes[object_], _damped(parallel[pair])])

    def _numbers(self, stems: set[str]) -> list[int]:
        return sorted(self._words.numbers[stem] for stem in stems if stem in self._words.numbers)

    def _typical(self, stems: set[str]) -> Sequence[float]:
        """How frequent and how early the words are."""
        numbers = self._numbers(stems)
        return list(self._stems[numbers, :5].mean(axis=0)) if numbers else [0.0] * 5


def _cohesion(words: Words) -> Floats:
    """Each sentence's cosines with all before it, all after it, the last, the next, and the first three."""
    size = len(words.sentences)
    stem, sentence = np.divmod(np.unique((words.stem * size + words.sentence)[words.is_content]), size)
    weight = np.log((size + 1) / (np.bincount(stem)[stem] + 0.5))
    weight /= np.sqrt(np.bincount(sentence, weight**2)[sentence])
    running = np.cumsum(weight) - weight
    before = running - running[np.searchsorted(stem, stem)]
    after = np.bincount(stem, weight)[stem] - before - weight
    follows = (np.diff(stem, prepend=-1) == 0) & (np.diff(sentence, prepend=-1) == 1)
    opening = np.bincount(stem, weight * (sentence < 3))[stem]
    others = (before, after, follows * np.roll(weight, 1), np.roll(follows * weight, -1), opening)
    return np.log1p(np.minimum(np.column_stack([np.bincount(sentence, weight * one, size) for one in others]), 4))


def _damped(counts: Any) -> Floats:
    return np.asarray(np.log1p(np.minimum(counts, _MANY), dtype=float))
