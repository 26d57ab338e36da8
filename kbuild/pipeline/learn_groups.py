"""`learn groups`: from the graph's networks to matrices, and through the learners."""

import numpy as np
from msgspec.structs import replace
from scipy.sparse import csr_array

from kbuild.errors import UsageError
from kbuild.learn.groups import groups_by_neighbourhood, groups_by_ties, groups_by_ties_and_words, ties_of
from kbuild.learn.hierarchy import tree_of, with_newcomers
from kbuild.learn.words import count_bags
from kbuild.link.topics import Grouping, with_groupings
from kbuild.pipeline.learn_networks import Network, network_of
from kbuild.records.code_words import STOP_WORDS, split_name
from kbuild.records.graph import Graph
from kbuild.records.learned import Joined, Learned, Outcome
from kbuild.records.topics import NEIGHBOURHOOD, NETWORKS, GroupOptions, Topic, Tree


def learn_groups(graph: Graph, options: GroupOptions) -> dict[str, Tree]:
    trees = {}
    for name in [options.of] if options.of else NETWORKS:
        if network := network_of(graph, name):
            trees[name] = _tree(network, options)
    if not trees:
        raise UsageError(
            f"The graph has no linked {options.of or 'people, items or code'}. "
            "Load mail, a mail log, a table of links or source code."
        )
    return trees


def with_groups(graph: Graph, learned: Learned) -> Joined:
    trees, groupings, outcomes = {}, [], []
    for name, tree in learned.groups.items():
        network = network_of(graph, name)
        if network and (root := tree.root.keeping(set(network.members["id"]))) != Topic():
            trees[name] = tree if root == tree.root else Tree("", root)
            stale = trees[name].fingerprint != network.fingerprint()
            root = with_newcomers(root, network_ties(network), network.members["id"].to_list()) if stale else root
            groupings.append(Grouping(name, root, network.members))
            outcomes.append(Outcome(f"groups of {name}", "learn groups", len(list(root.all_members())), stale))
    return Joined(with_groupings(graph, groupings) if groupings else graph, replace(learned, groups=trees), outcomes)


def network_ties(network: Network) -> csr_array:
    start, end, weight = (column.to_numpy() for column in network.links)
    return ties_of(csr_array((weight, (start, end)), shape=(network.members.height,) * 2))


def word_counts(network: Network) -> csr_array:
    """Members by the words that at least two of them have."""
    texts = [[word for word in split_name(text).split() if word not in STOP_WORDS] for text in network.members["text"]]
    counts = count_bags(texts)
    return counts[:, np.flatnonzero(np.bincount(counts.indices) > 1)]


def _tree(network: Network, options: GroupOptions) -> Tree:
    ties = network_ties(network)
    if options.method == NEIGHBOURHOOD:
        labels = groups_by_neighbourhood(ties, options.depth, options.count)
    elif "text" in network.members:
        labels = groups_by_ties_and_words(ties, word_counts(network))
    else:
        labels = groups_by_ties(ties)
    return Tree(network.fingerprint(), tree_of(ties, labels, network.members["id"].to_list()))
