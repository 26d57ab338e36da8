"""Putting a classifier's result into the tree."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from kbuild.errors import UsageError
from kbuild.learn.ontology import edits
from kbuild.learn.ontology.draft import Draft

_MOST_TOPICS = 300


def topics_for(draft: Draft, parent: str, labels: Iterable[str], column: str | None) -> dict[str, str]:
    """Each label's topic. It is an id, a full key, or a name or path of names under `parent`, which is made if new."""
    counts, outline = Counter(sorted(labels)), draft.outline()
    if len(counts) > _MOST_TOPICS:
        raise UsageError(f"The examples name {len(counts):,} topics. Give at most {_MOST_TOPICS}.")
    exact = {name: topic for topic in outline.below(parent) for name in (topic, outline.key(topic))}
    earlier = list(outline.below(parent))[1:]
    topics = {}
    for label, _ in counts.most_common():
        topics[label] = topic = exact.get(label.lower()) or _at_path(draft, parent, label, earlier)
        draft.mark(topic, **({"entry": f"{column.strip()}={label}".lower()} if column else {}))
    if len(set(topics.values())) < 2:
        raise UsageError("The examples name fewer than two topics. Give more, or use `kbuild topics teach`.")
    return topics


def fill(draft: Draft, places: Mapping[int, str], pinned: Iterable[int]) -> None:
    """The rows `pinned` count as placed by the user. Others that the user has placed stay where they are."""
    ids, members = draft.matrix.ids, defaultdict(list)
    for row in pinned:
        draft.pin([ids[row]], places[row])
    for row, topic in places.items():
        members[topic].append(ids[row])
    for topic, items in members.items():
        draft.put([item for item in items if item not in draft.ontology.pins], topic)


def _at_path(draft: Draft, parent: str, label: str, earlier: list[str]) -> str:
    """The first name may be that of an `earlier` topic at any depth; the nearest to the root wins."""
    for name in filter(None, map(str.strip, label.split(" > "))):
        outline = draft.outline()
        candidates = [*outline.children[parent], *earlier]
        namesakes = (topic for topic in candidates if _name(draft, topic).lower() == name.lower())
        parent, earlier = next(namesakes, None) or edits.create(draft, parent, [], name), []
    return parent


def _name(draft: Draft, topic: str) -> str:
    description = draft.ontology.descriptions.get(topic)
    return draft.topics[topic].name or (description.name if description else "")
