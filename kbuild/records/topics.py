"""Learned trees."""

import re
from collections.abc import Container, Iterable, Iterator

from msgspec import Struct

PEOPLE, ITEMS, CODE = NETWORKS = ("people", "items", "code")
FITTED, NEIGHBOURHOOD = METHODS = ("fitted", "neighbourhood")
_SHARED_START = 5  # letters, by which two words say the same


class Topic(Struct, frozen=True, omit_defaults=True):
    members: dict[str, float] = {}  # its own, by node id, each with a score from 0 to 1
    subtopics: "list[Topic]" = []

    def all_members(self) -> Iterator[str]:
        yield from self.members
        for subtopic in self.subtopics:
            yield from subtopic.all_members()

    def keeping(self, present: Container[str]) -> "Topic":
        """Without the members that have gone, the subtopics that this empties, and levels that no longer divide."""
        kept = [topic for topic in (topic.keeping(present) for topic in self.subtopics) if topic != Topic()]
        members = {member: score for member, score in self.members.items() if member in present}
        return kept[0] if len(kept) == 1 and not members else Topic(members, kept)


class Tree(Struct, frozen=True):
    fingerprint: str  # of what the learner saw; empty once members have gone
    root: Topic


class GroupOptions(Struct, frozen=True, kw_only=True):
    of: str | None = None  # every network that the graph has
    method: str = FITTED
    depth: int = 1
    count: int | None = None


def unrepeated(phrases: Iterable[str]) -> list[str]:
    """Without "Japanese" after "Japan", or "price" after "oil price"."""
    kept, said = [], set[str]()
    for phrase in phrases:
        words = re.findall(r"\w+", phrase.lower())
        starts = {word[:_SHARED_START] if word.isalpha() else word for word in words} - {"of", "and", "the"}
        if said.isdisjoint(starts):
            kept.append(phrase)
            said |= starts
    return kept
