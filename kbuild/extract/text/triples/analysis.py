"""A parsed text taken apart into clauses, sentence by sentence."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from kbuild.extract.text.triples.clauses import Clause, find_subjects, verbal_clauses
from kbuild.extract.text.triples.nominals import nominal_clauses
from kbuild.extract.text.triples.phrases import Extent, noun_phrase
from kbuild.extract.text.triples.stance import Stance, Stances
from kbuild.extract.text.triples.tree import Tree

if TYPE_CHECKING:
    from spacy.tokens import Doc


class Analysis:
    def __init__(self, doc: "Doc") -> None:
        self.tree = Tree(doc)
        self._subjects = find_subjects(self.tree)
        self.stances = Stances(self.tree, self._subjects)

    def clauses(self, sentence: range) -> Iterator[Clause]:
        if self.is_prose(sentence):
            yield from verbal_clauses(self.tree, sentence, self._subjects)
            yield from nominal_clauses(self.tree, sentence)

    def speaker(self, stance: Stance) -> str | None:
        return None if stance.speaker is None else self.tree.text(noun_phrase(self.tree, stance.speaker, Extent.OF))

    def is_prose(self, sentence: range) -> bool:
        """A table or a list of figures gets a parse too, but a meaningless one."""
        tags = self.tree.tag[sentence.start : sentence.stop]
        finite = sum(tag in ("VBD", "VBZ", "VBP", "MD", "VBN") for tag in tags)
        figures = tags.count("CD")
        return finite > 0 and (figures < 6 or figures < 0.3 * len(tags) or figures < 5 * finite)
