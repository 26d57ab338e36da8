"""An ontology while it is changed."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace

from kbuild.learn.items import ItemMatrix, Numbers
from kbuild.records.graph import node_id
from kbuild.records.ontology import Ontology, Pin, Step, Subject
from kbuild.records.outline import Outline

_UNDONE: dict[str, type] = {"topics": Subject, "places": str, "pins": Pin, "joined": bool}
_MOST_STEPS = 100


class Draft:
    """`ontology` is a copy to work on. Without an earlier one, it is a root that holds every item."""

    def __init__(self, of: str, matrix: ItemMatrix, earlier: Ontology | None) -> None:
        self.matrix = matrix
        if not earlier:
            root = node_id("Topic", of)
            earlier = Ontology(
                of=of, topics={root: Subject()}, places=dict.fromkeys(matrix.ids, root), fitted=matrix.fingerprint
            )
        self._earlier = earlier
        self.ontology = replace(earlier, **{field: dict(getattr(earlier, field)) for field in _UNDONE})
        self.topics, self.places = self.ontology.topics, self.ontology.places
        self.root = self.outline().root

    def outline(self) -> Outline:
        return Outline(self.ontology.of, self.topics)

    def own_rows(self) -> dict[str, Numbers]:
        rows = defaultdict(list)
        for row, item in enumerate(self.matrix.ids):
            rows[self.places.get(item)].append(row)
        return {topic: np.array(rows[topic], np.int64) for topic in self.topics}

    def all_rows(self) -> dict[str, Numbers]:
        """Each topic's, with those of its subtopics; sorted."""
        own, outline = self.own_rows(), self.outline()
        return {topic: np.sort(np.concatenate([own[part] for part in outline.below(topic)])) for topic in own}

    def ids(self, rows: Numbers) -> list[str]:
        return [self.matrix.ids[row] for row in rows.tolist()]

    def add(self, parent: str, **fields: Any) -> str:
        self.ontology.made += 1
        topic = node_id("Topic", f"{self.ontology.of}\n{self.ontology.made}")
        self.topics[topic] = Subject(parent=parent, number=self.next_number(parent), **fields)
        return topic

    def next_number(self, parent: str) -> int:
        return 1 + max((subject.number for subject in self.topics.values() if subject.parent == parent), default=0)

    def mark(self, topic: str, **fields: Any) -> None:
        """Change a topic as the user's decision."""
        self.topics[topic] = replace(self.topics[topic], edited=True, **fields)

    def put(self, items: Iterable[str], topic: str) -> None:
        pins = self.ontology.pins
        for item in items:
            if item in self.places:
                self.places[item] = topic
                self.ontology.joined.pop(item, None)
            if item in pins:
                pins[item] = replace(pins[item], topic=topic)

    def pin(self, items: Iterable[str], topic: str) -> None:
        self.mark(topic)
        for item in items:
            self.put([item], topic)
            self.ontology.pins[item] = Pin(topic, self.title_digest(item))

    def movable(self, items: Iterable[str], topic: str) -> list[str]:
        """Those of `items` that a learner may put into `topic`: the user has placed them nowhere, or above it."""
        pins, above = self.ontology.pins, self.outline().above(topic)
        return [item for item in items if item not in pins or pins[item].topic in above]

    def title_digest(self, item: str) -> str:
        row, items = self.matrix.row_of[item], self.matrix.items
        return hashlib.blake2b(f"{items['name'][row]}\n{items['key'][row]}".encode(), digest_size=6).hexdigest()

    def tidy(self) -> None:
        """Drop the topics that have neither items nor a name, and let new topics take up their numbers."""
        outline, used = self.outline(), {*self.places.values(), *(pin.topic for pin in self.ontology.pins.values())}
        for topic in list(outline.below(self.root))[1:]:
            if not any(part in used or self.topics[part].name for part in outline.below(topic)):
                del self.topics[topic]
        new = {topic: self.topics.pop(topic) for topic in list(self.topics) if topic not in self._earlier.topics}
        for topic, subject in new.items():
            self.topics[topic] = replace(subject, number=self.next_number(subject.parent or self.root))

    def remember(self, number: int, edit: str) -> None:
        """Make all changes since the start one step to undo."""
        before = {}
        for field in _UNDONE:
            old, new = getattr(self._earlier, field), getattr(self.ontology, field)
            if changed := {key: old.get(key) for key in old | new if old.get(key) != new.get(key)}:
                before[field] = msgspec.json.decode(msgspec.json.encode(changed))  # as it will be read back
        if before:
            self.ontology.history = [*self.ontology.history[1 - _MOST_STEPS :], Step(number, edit, before)]

    def undo(self) -> str:
        *self.ontology.history, step = self.ontology.history
        for field, entries in step.before.items():
            current = getattr(self.ontology, field)
            for key, value in entries.items():
                if value is None:
                    current.pop(key, None)
                else:
                    current[key] = msgspec.convert(value, _UNDONE[field])
        self.ontology.seen = ""  # items may have come and gone since
        return step.edit
