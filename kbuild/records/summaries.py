"""What a summary is made from, and what it holds."""

import datetime

from msgspec import Struct

from kbuild.records.rows import Rows

KINDS = DOCUMENT, FILE, THREAD, TOPIC, CONCEPT = ("document", "file", "thread", "topic", "concept")
MOST_TRIPLES = 200
MOST_WORDS = 2000
MOST_DOCUMENTS = 100  # of a topic, a concept or a table: the leading ones stand for the rest


class Named(Struct, frozen=True):
    """A concept in one document."""

    id: str
    name: str
    kind: str
    offsets: list[int]


class Said(Struct, frozen=True, kw_only=True):
    """A `Statement` node, with the ids of those of its ends that are concepts."""

    id: str
    name: str
    subject: str
    predicate: str
    object: str
    start: int  # of its sentence
    negated: bool = False
    modality: str | None = None
    speaker: str | None = None
    confidence: float = 1.0
    fact: bool = False
    subject_id: str | None = None
    object_id: str | None = None


class Material(Struct, frozen=True, kw_only=True):
    """A `Document` node, with its concepts and statements."""

    id: str
    name: str
    text: str
    sentences: list[int] | None  # where each starts
    concepts: list[Named] = []
    statements: list[Said] = []
    date: datetime.date | None = None
    author: str | None = None
    path: str | None = None
    key: str | None = None
    pages: list[int] | None = None


class Network(Struct, frozen=True, array_like=True):
    """The weights into each hidden unit, and into each output."""

    hidden: list[list[float]]
    outputs: list[list[float]]


class SummaryModel(Struct, frozen=True, array_like=True):
    triples: Network
    words: Network


class Summary(Struct, frozen=True, kw_only=True):
    name: str
    kind: str  # one of KINDS
    documents: int  # how many were read for it
    lines: Rows  # the text, each line with the sentence that it comes from
    triples: Rows  # the summary graph, best first
    query: str | None  # shows the summary graph in Neo4j Browser; None if the database does not hold it

    @property
    def text(self) -> str:
        return "\n".join(line["text"] for line in self.lines)
