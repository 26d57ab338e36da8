"""Keeping what learners found in the knowledge base's folder, and joining it to the wanted graph."""

from collections.abc import Callable
from pathlib import Path

import msgspec

from kbuild.errors import UsageError
from kbuild.files import write_whole
from kbuild.records.graph import Graph
from kbuild.records.topics import NOTHING_LEARNED, Learned, Topic, Tree

LEARNED_FILE = "learned.json"
Learner = Callable[[Graph, Learned], Learned]


def read_learned(folder: Path) -> Learned:
    path = folder / LEARNED_FILE
    try:
        return msgspec.json.decode(path.read_bytes(), type=Learned) if path.exists() else NOTHING_LEARNED
    except msgspec.DecodeError as error:
        raise UsageError(f"{path} is damaged ({error}). Delete it, and run `kbuild learn groups` again.") from error


def write_learned(folder: Path, learned: Learned) -> None:
    if learned == NOTHING_LEARNED:
        (folder / LEARNED_FILE).unlink(missing_ok=True)
    else:
        write_whole(folder / LEARNED_FILE, msgspec.json.encode(learned))


def with_learned(graph: Graph, learned: Learned) -> tuple[Graph, Learned]:
    """`graph` with its topics, and `learned` without the members that have gone."""
    if learned == NOTHING_LEARNED:
        return graph, learned
    from kbuild.link.topics import Grouping, with_topics
    from kbuild.pipeline.learn_networks import network_of

    trees, groupings = {}, []
    for name, tree in learned.groups.items():
        network = network_of(graph, name)
        if network and (root := tree.root.keeping(set(network.members["id"]))) != Topic():
            trees[name] = tree if root == tree.root else Tree("", root)
            groupings.append(Grouping(name, root, network.members, trees[name].fingerprint != network.fingerprint()))
    return with_topics(graph, groupings) if groupings else graph, Learned(groups=trees)
