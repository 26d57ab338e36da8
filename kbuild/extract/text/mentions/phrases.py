"""The working types of mention finding."""

from dataclasses import dataclass, field

from spacy.tokens import Doc

from kbuild.extract.text.mentions.shapes import is_code, is_technical

SUBJECTS = frozenset({"nsubj", "nsubjpass"})
_GRAMMAR = frozenset({"DET", "AUX", "PRON", "ADP", "SCONJ"})


class Words:
    """A parsed text as plain lists, which read many times faster than spaCy's tokens."""

    def __init__(self, doc: Doc) -> None:
        strings = doc.vocab.strings
        table = doc.to_array(["ORTH", "LEMMA", "POS", "TAG", "DEP", "ENT_TYPE", "HEAD", "IDX", "ENT_IOB", "SPACY"])

        def texts(column: int) -> list[str]:
            codes = table[:, column].tolist()
            decoded = {code: strings[code] for code in set(codes)}
            return [decoded[code] for code in codes]

        self.text, self.lemma, self.pos, self.tag, self.dep, self.label = map(texts, range(6))
        self.lower = [text.lower() for text in self.text]
        self.plain = {text for text in self.text if text.islower()}
        self.head: list[int] = [i + step for i, step in enumerate(table[:, 6].astype("int64").tolist())]
        self.offset: list[int] = table[:, 7].tolist()
        self.continues_entity: list[bool] = (table[:, 8] == 1).tolist()
        self.recognised_pairs = {
            (self.lower[i - 1], self.lower[i]) for i, continues in enumerate(self.continues_entity) if continues
        }
        self.spaced: list[int] = table[:, 9].tolist()
        self.sentences = [range(sentence.start, sentence.end) for sentence in doc.sents]
        self.sentence = [number for number, sentence in enumerate(self.sentences) for _ in sentence]
        self.children: list[list[int]] = [[] for _ in self.head]
        for i, head in enumerate(self.head):
            if head != i:
                self.children[head].append(i)
        self.is_technical = is_technical(self.text[sentence.start : sentence.stop] for sentence in self.sentences)
        self.in_listing = [self._is_table_row(sentence) or self._is_code(sentence) for sentence in self.sentences]

    def _is_code(self, sentence: range) -> bool:
        """A line of a program, a shell session or a log."""
        if not self.is_technical:
            return False
        tokens = self.text[sentence.start : sentence.stop]
        marks = sum(map(is_code, tokens)) + tokens.count("[") + tokens.count("/") / 2
        return marks > 0 and marks > sum(pos in _GRAMMAR for pos in self.pos[sentence.start : sentence.stop])

    def _is_table_row(self, sentence: range) -> bool:
        tags = self.pos[sentence.start : sentence.stop]
        numbers, verbs = tags.count("NUM"), tags.count("VERB") + tags.count("AUX")
        compares = "vs" in self.lower[sentence.start : sentence.stop]
        return numbers >= 2 and numbers >= 0.15 * len(tags) and (compares or numbers > 5 * verbs)

    def at(self, i: int) -> str:
        """The word in lower case, or nothing beyond the text's ends."""
        return self.lower[i] if 0 <= i < len(self.lower) else ""

    def bare(self, i: int) -> str:
        """The same without full stops."""
        return self.at(i).replace(".", "")

    def written(self, start: int, end: int) -> str:
        return "".join(self.text[i] + " " * self.spaced[i] for i in range(start, end - 1)) + self.text[end - 1]

    def child(self, i: int, *deps: str) -> int | None:
        return next((child for child in self.children[i] if self.dep[child] in deps), None)

    def head_of(self, start: int, end: int) -> int:
        return next((i for i in reversed(range(start, end)) if not start <= self.head[i] < end), end - 1)

    def is_hyphen(self, i: int) -> bool:
        """Whether the token joins the words on both sides of it."""
        return self.at(i) in ("-", "‐") and 0 < i < len(self.text) - 1 and not (self.spaced[i - 1] or self.spaced[i])


@dataclass(slots=True, eq=False)
class Entity:
    """What the phrases of one text that mean the same thing share."""

    form: str
    kind: str
    gender: str = ""  # "he", "she", or not known
    partial: str = ""
    sure: bool = False  # the text bears the kind out
    nouns: set[str] = field(default_factory=set)  # what the text calls it: "bank", "chancellor"


@dataclass(slots=True, eq=False)
class Phrase:
    """A run of tokens that mentions an entity."""

    start: int
    end: int
    head: int
    entity: Entity
    antecedent: "Phrase | None" = None


@dataclass(slots=True, eq=False)
class Spelling:
    """The names of a text that have the same words."""

    parts: tuple[str, ...]
    phrases: list[Phrase] = field(default_factory=list)
    entity: Entity = field(init=False)
    incorporated: bool = False

    @property
    def first(self) -> int:
        return self.phrases[0].start
