"""What the user can do to the tree."""

from collections.abc import Sequence

from msgspec.structs import replace

from kbuild.errors import UsageError
from kbuild.learn.ontology.draft import Draft

DEEPEST = 12


def create(draft: Draft, parent: str, items: Sequence[str], name: str | None = None) -> str:
    _check_depth(len(draft.outline().above(parent)))
    topic = draft.add(parent, name=name, edited=True)
    draft.put(draft.movable(items, topic), topic)
    return topic


def move(draft: Draft, topic: str, parent: str) -> None:
    outline, earlier = draft.outline(), _parent(draft, topic, "moved")
    if topic in outline.above(parent):
        raise UsageError(f"{outline.key(parent)} is part of {outline.key(topic)}. Give a topic outside it.")
    height = max(len(outline.above(part)) for part in outline.below(topic)) - len(outline.above(topic))
    _check_depth(len(outline.above(parent)) + height)
    if parent != earlier:
        draft.mark(earlier)
        draft.mark(topic, parent=parent, number=draft.next_number(parent))


def merge(draft: Draft, topic: str, others: Sequence[str]) -> str:
    """The first takes the items and subtopics of the others; or one above it does. Gives the one that remains."""
    outline = draft.outline()
    merged = list(dict.fromkeys([topic, *others]))
    if len(merged) < 2:
        raise UsageError("Give at least two different topics to merge.")
    topic = next(step for step in outline.above(topic) if step in merged)
    for other in merged:
        if other != topic:
            _absorb(draft, topic, other)
    return topic


def delete(draft: Draft, topic: str) -> str:
    """With its subtopics. Gives the parent, which takes their items."""
    parent = _parent(draft, topic, "deleted")
    for part in reversed(list(draft.outline().below(topic))):
        _absorb(draft, parent, part)
    return parent


def _absorb(draft: Draft, topic: str, other: str) -> None:
    outline, subject = draft.outline(), draft.topics[topic]
    for child in outline.children[other]:
        draft.mark(child, parent=topic, number=draft.next_number(topic))
    pinned = [item for item, pin in draft.ontology.pins.items() if pin.topic == other]
    draft.put([*(item for item, place in draft.places.items() if place == other), *pinned], topic)
    is_within, gone = topic in outline.above(other), draft.topics.pop(other)
    if is_within:
        draft.topics[topic] = replace(subject, edited=True, closed=True)
    else:
        draft.mark(topic, name=subject.name or gone.name)


def _parent(draft: Draft, topic: str, done: str) -> str:
    if not (parent := draft.topics[topic].parent):
        raise UsageError(f"The root holds everything, and cannot be {done}. Give a topic under it.")
    return parent


def _check_depth(level: int) -> None:
    if level > DEEPEST:
        raise UsageError(f"A tree has at most {DEEPEST} levels. Give a topic nearer the root.")
