"""Topic ontologies: what was learned, and what the user decided."""

from typing import Any

from msgspec import Struct

from kbuild.records.rows import Row, Rows

REFINED, LSI, KMEANS, BISECTING = TOPIC_METHODS = ("refined", "lsi", "kmeans", "bisecting")
CLASSIFIERS = ("svm", "neighbours", "bayes", "perceptron", "logistic", "tree", "em", "cotraining")


class TopicOptions(Struct, frozen=True, kw_only=True):
    count: int | None = None
    depth: int | None = None
    method: str = REFINED


class Subject(Struct, frozen=True, omit_defaults=True):
    """One topic."""

    parent: str | None = None
    number: int = 0  # among its siblings; the last part of its key
    name: str | None = None  # the user's
    edited: bool = False  # a refit leaves it, and those above it, their items
    closed: bool = False  # its own items come from a subtopic that the user did not want
    entry: str | None = None  # new items with this metadata join it


class Pin(Struct, frozen=True, array_like=True):
    """The user put an item here. This is kept while the item is away."""

    topic: str
    title: str  # a digest, by which a rewritten item is known again


class Description(Struct, frozen=True):
    basis: str  # a digest of what it was made from
    name: str
    keywords: list[str]
    distinctive: list[str]
    typical: list[str]


class Step(Struct, frozen=True):
    number: int  # counted over all ontologies
    edit: str
    before: dict[str, dict[str, Any]]  # for each field of `Ontology`, the entries that changed; None if they were new


class Ontology(Struct, kw_only=True):
    of: str
    topics: dict[str, Subject] = {}  # by id, the root first
    places: dict[str, str] = {}  # each item's topic
    pins: dict[str, Pin] = {}
    joined: dict[str, bool] = {}  # the items that a load placed
    history: list[Step] = []
    made: int = 0  # how many topics there ever were
    fitted: str = ""  # the fingerprint of the matrix that the tree was made from
    # The rest is worked out from the above and the matrix.
    seen: str = ""
    named: str = ""  # the fingerprint of the concepts that the names were chosen from
    scores: dict[str, float] = {}  # of the items that are there now
    descriptions: dict[str, Description] = {}  # of the topics that are shown

    @property
    def is_stale(self) -> bool:
        return self.fitted != self.seen or bool(self.joined)


class Suggestions(Struct, frozen=True):
    of: str
    topic: str
    members: dict[int, list[str]]  # by number


class Lesson(Struct, frozen=True):
    """A topic that the user is teaching."""

    of: str
    under: str
    description: str
    answers: dict[str, bool | None] = {}  # None is a skipped item
    asked: str | None = None


class Pending(Struct, frozen=True, omit_defaults=True):
    suggestions: Suggestions | None = None
    lessons: list[Lesson] = []  # the current one last


class TopicPage(Struct, frozen=True, kw_only=True):
    topic: Row
    subtopics: Rows
    items: Rows
    concepts: Rows


class Population(Struct, frozen=True, kw_only=True):
    quality: Row  # method, examples, folds, accuracy, macro_f1
    topics: Rows  # topic, examples, size, precision, recall, f1, key
    rules: Rows  # of the method `tree`: if, then, examples, precision
    items: Rows  # name, topic, example, id
