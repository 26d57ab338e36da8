"""Learning the tree again around the user's edits."""

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from kbuild.learn.items import Numbers
from kbuild.learn.ontology.draft import Draft
from kbuild.learn.ontology.likeness import direction
from kbuild.learn.topic_tree import parts_of
from kbuild.records.ontology import TopicOptions

_DECIDED = 0.75  # a found topic is dropped if the user has decided on this share of it
_PERSISTS, _PERSISTS_ELSEWHERE = 0.5, 0.7  # Dice overlaps with the earlier topic whose id a found one takes


def refit(draft: Draft, options: TopicOptions) -> None:
    """An edited topic keeps its place and items, as do those above it. All else is found afresh."""
    fit = _Refit(draft, options)
    fit.divide(draft.root, np.arange(len(draft.matrix)), 0)
    for topic in draft.topics.keys() - fit.kept - fit.taken - {draft.root}:
        del draft.topics[topic]
    for item in draft.places.keys() - draft.matrix.row_of.keys():
        del draft.places[item]
    draft.ontology.joined.clear()
    draft.ontology.fitted = draft.matrix.fingerprint


class _Refit:
    def __init__(self, draft: Draft, options: TopicOptions) -> None:
        self.draft, self.options, self.outline = draft, options, draft.outline()
        self.vectors = draft.matrix.vectors
        edited = [topic for topic, subject in draft.topics.items() if subject.edited]
        self.kept = {step for topic in edited for step in self.outline.above(topic)}
        # Items that a load placed are no part of what the user saw, and may be a new topic.
        self.is_old = np.array([item not in draft.ontology.joined for item in draft.matrix.ids], bool)
        self.earlier = {topic: rows[self.is_old[rows]] for topic, rows in draft.all_rows().items()}
        self.own = {topic: rows[self.is_old[rows]] for topic, rows in draft.own_rows().items()}
        self.taken: set[str] = set()

    def divide(self, topic: str, rows: Numbers, level: int) -> None:
        holders = self._holders(topic)
        is_held = np.isin(np.arange(len(self.is_old)), np.concatenate([rows[:0], *holders.values()]))
        found = parts_of(self.vectors, rows, level, self.options)
        fresh = [part[~is_held[part]] for part in found if not self._is_decided(part, is_held, holders)]
        parts = holders | dict(zip(self._identify(topic, fresh), fresh, strict=True))
        rest = np.setdiff1d(rows, np.concatenate([rows[:0], *parts.values()]))
        for child, part in self._with_nearest(topic, parts, rest).items():
            if child == topic:
                self.draft.put(self.draft.ids(part), topic)
            else:
                self.divide(child, part, level + 1)

    def _holders(self, topic: str) -> dict[str, Numbers]:
        """The kept subtopics with their items, and the topic itself with those that must stay its own."""
        holders = {child: self.earlier[child] for child in self.outline.children[topic] if child in self.kept}
        if topic in self.kept and self.draft.topics[topic].closed:
            holders[topic] = self.own[topic]
        elif pinned := [item for item, pin in self.draft.ontology.pins.items() if pin.topic == topic]:
            holders[topic] = np.sort(self.draft.matrix.rows(pinned))
        return holders

    def _is_decided(self, part: Numbers, is_held: NDArray[np.bool_], holders: dict[str, Numbers]) -> bool:
        held = is_held[part].sum()
        if not held or held < _DECIDED * self.is_old[part].sum():
            return False
        # Many new items with a few held ones are a new topic, unless those are most of a kept one.
        covers = (2 * np.isin(rows, part).sum() > len(rows) for rows in holders.values())
        return bool(2 * held >= len(part) or any(covers))

    def _identify(self, parent: str, parts: list[Numbers]) -> list[str]:
        """For each part, the earlier topic that it continues, else a new one."""
        draft, overlaps = self.draft, []
        free = self.earlier.keys() - self.kept - self.taken - {draft.root}
        for number, part in enumerate(parts):
            is_in = np.zeros(len(self.is_old), bool)
            is_in[part[self.is_old[part]]] = True
            size = is_in.sum()
            for topic in free:
                dice = 2 * is_in[self.earlier[topic]].sum() / max(1, size + len(self.earlier[topic]))
                is_sibling = draft.topics[topic].parent == parent
                # One from elsewhere must match closely, or it would be taken from the level where it persists.
                if dice > (_PERSISTS if is_sibling else _PERSISTS_ELSEWHERE):
                    overlaps.append((-dice, not is_sibling, number, topic))
        matched: dict[int, str] = {}
        for _, _, number, topic in sorted(overlaps):
            if number not in matched and topic not in self.taken:
                matched[number] = topic
                self.taken.add(topic)
        return [self._adopt(parent, matched.get(number)) for number in range(len(parts))]

    def _adopt(self, parent: str, topic: str | None) -> str:
        """A topic that stays under its parent keeps its key. The others take the lowest numbers that are free."""
        topics = self.draft.topics
        if topic and topics[topic].parent == parent:
            return topic
        topic = topic or self.draft.add(parent)
        self.taken.add(topic)
        siblings = (self.kept | self.taken) - {topic}
        used = {topics[sibling].number for sibling in siblings if topics[sibling].parent == parent}
        topics[topic] = replace(topics[topic], parent=parent, number=min(set(range(1, len(used) + 2)) - used))
        return topic

    def _with_nearest(self, topic: str, parts: dict[str, Numbers], rest: Numbers) -> dict[str, Numbers]:
        """Each of `rest` joins the part that it is most like, or stays in the topic if it is like none.

        Only new items may join a kept subtopic: the user has seen it without the others.
        """
        parts = {topic: rest[:0]} | parts
        directions = np.stack([direction(self.vectors.tfidf, rows) for rows in parts.values()], axis=1)
        is_barred = self.is_old[rest, None] & [child in self.kept and child != topic for child in parts]
        nearest = np.where(is_barred, -np.inf, self.vectors.tfidf[rest] @ directions).argmax(axis=1)
        return {child: np.union1d(rows, rest[nearest == at]) for at, (child, rows) in enumerate(parts.items())}
