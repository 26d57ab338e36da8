"""From flat groups to a tree: groups that deal with each other more than chance would have it get a parent."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array

from kbuild.learn.communities import communities, edges_of, membership, saving
from kbuild.records.louvain import Integers
from kbuild.records.topics import Topic

_MOST_STEPS = 3  # from a newcomer to a group


def tree_of(ties: csr_array, labels: Integers, ids: Sequence[str]) -> Topic:
    """A member's score is the strength of its ties inside its group, as a share of the strongest member's."""
    labels = _without_loners(ties, labels)
    start, end, strength, size = edges_of(ties)
    inside = np.bincount(start, strength * (labels[start] == labels[end]), size)
    strongest = np.full(labels.max() + 1, np.finfo(float).tiny)
    np.maximum.at(strongest, labels, inside)
    members: list[dict[str, float]] = [{} for _ in strongest]
    for member, group, score in zip(ids, labels.tolist(), (inside / strongest[labels]).round(3).tolist(), strict=True):
        members[group][member] = score

    level = [Topic(group if len(group) > 1 else {}) for group in members]
    while True:
        ties = _between(ties, labels)
        labels = communities(ties)
        if labels.max() + 1 == len(level) or saving(ties, labels) <= 0:
            return Topic(subtopics=level).keeping(set(ids))
        parents: list[list[Topic]] = [[] for _ in range(labels.max() + 1)]
        for topic, parent in zip(level, labels.tolist(), strict=True):
            parents[parent].append(topic)
        level = [Topic(subtopics=subtopics) for subtopics in parents]


def with_newcomers(root: Topic, ties: csr_array, ids: Sequence[str]) -> Topic:
    """Whoever is in no group joins the one that they deal with most, with a score of 0; then so do their contacts."""
    groups = list(_smallest(root))
    numbers = {member: number for number, group in enumerate(groups) for member in group.members}
    labels = np.array([numbers.get(member, len(groups)) for member in ids])
    for _ in range(_MOST_STEPS):
        waiting = np.flatnonzero(labels == len(groups))
        pull = csr_array(ties[waiting] @ membership(labels)[:, : len(groups)])
        if not pull.nnz:
            break
        labels[waiting] = np.where(pull.sum(axis=1) > 0, pull.argmax(axis=1), len(groups))
    joined: defaultdict[int, dict[str, float]] = defaultdict(dict)
    for member, label in zip(ids, labels.tolist(), strict=True):
        if member not in numbers:
            joined[label][member] = 0.0
    arrivals = (joined[number] for number in range(len(groups)))

    def grown(topic: Topic) -> Topic:
        return Topic(topic.members | next(arrivals) if topic.members else {}, list(map(grown, topic.subtopics)))

    return grown(root)


def _smallest(topic: Topic) -> Iterator[Topic]:
    if topic.members:
        yield topic
    for subtopic in topic.subtopics:
        yield from _smallest(subtopic)


def _without_loners(ties: csr_array, labels: Integers) -> Integers:
    """Whoever is alone in a group joins the group that they deal with most, if there is one."""
    sizes = np.bincount(labels)
    alone = np.flatnonzero(sizes[labels] == 1)
    labels = labels.copy()
    if len(alone):
        pull = csr_array(ties[alone] @ membership(labels) * (sizes > 1))
        labels[alone] = np.where(pull.sum(axis=1) > 0, pull.argmax(axis=1), labels[alone])
    return np.unique(labels, return_inverse=True)[1]


def _between(ties: csr_array, labels: Integers) -> csr_array:
    groups = membership(labels)
    summed = csr_array(groups.T @ ties @ groups)
    return csr_array(summed - diags_array(summed.diagonal()))
