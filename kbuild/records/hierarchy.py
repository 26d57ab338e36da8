"""Links from the narrower to the broader, kept free of cycles."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

Link = tuple[str, str]


def ancestors(parents: Mapping[str, Iterable[str]], node: str) -> set[str]:
    found: set[str] = set()
    waiting = [node]
    while waiting:
        new = set(parents.get(waiting.pop(), ())) - found
        found |= new
        waiting += new
    return found


def parents_of(links: Iterable[Link]) -> dict[str, list[str]]:
    parents = defaultdict(list)
    for start, end in links:
        parents[start].append(end)
    return parents


def acyclic(links: Iterable[Link]) -> list[Link]:
    """Each distinct link that closes no cycle with those kept before it."""
    parents: dict[str, list[str]] = defaultdict(list)
    kept = []
    for start, end in dict.fromkeys(links):
        if start != end and start not in ancestors(parents, end):
            parents[start].append(end)
            kept.append((start, end))
    return kept


def redundant(links: Iterable[Link]) -> set[Link]:
    """The links that follow from a longer way. There must be no cycle."""
    parents = parents_of(links)
    implied = set()
    for start, ends in parents.items():
        if len(ends) > 1:
            further = set().union(*(ancestors(parents, end) for end in ends))
            implied |= {(start, end) for end in ends if end in further}
    return implied
