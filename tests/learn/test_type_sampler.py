import itertools
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.special import betaln

from kbuild.learn.types.chain import Chain
from kbuild.learn.types.factors import factorise
from kbuild.learn.types.families import families
from kbuild.learn.types.posterior import sample_posterior
from kbuild.learn.types.prediction import Model
from kbuild.learn.types.seating import unseat
from kbuild.learn.types.triples import Triples
from kbuild.learn.types.variants import name_variants, predicate_variants

FACTS = np.array([(0, 4, 2), (0, 4, 3), (1, 4, 2), (2, 5, 0), (3, 5, 3), (1, 5, 0)])


def tiny(closed):
    words = np.zeros((6, 0)) if closed else np.array([[1, 0], [1, 1], [0, 1], [0, 0], [0, 0], [0, 0]])
    return Triples(FACTS, np.array([(1, 4, 3), (2, 5, 2)]), np.array([0, 0, 0, 0, 1, 1]), csr_array(words), closed)


def canonical(clusters):
    numbers = {}
    return tuple(numbers.setdefault(cluster, len(numbers)) for cluster in clusters)


def log_joint_by_definition(triples, clusters, state):
    """Cell by cell and customer by customer."""
    a, b = state.priors
    total, sorts, facts = 0.0, triples.sorts, set(map(tuple, triples.facts))
    for item, sort in enumerate(sorts):
        earlier, alpha = [clusters[other] for other in range(item) if sorts[other] == sort], state.concentrations[sort]
        total += math.log((earlier.count(clusters[item]) or alpha) / (len(earlier) + alpha))
    if triples.closed:
        relations, blocks = {tuple(sorts[list(fact)]) for fact in facts}, {}
        for cell in set(itertools.product(range(triples.size), repeat=3)) - set(map(tuple, triples.unobserved)):
            if tuple(sorts[list(cell)]) in relations:
                blocks.setdefault(tuple(clusters[item] for item in cell), []).append(cell in facts)
        return total + sum(betaln(sum(ones) + a, ones.count(False) + b) - betaln(a, b) for ones in blocks.values())
    relations = len({clusters[fact[1]] for fact in facts})
    blocks, seen = (len(set(clusters)) - relations) ** 2 * relations, Counter()
    masses = Counter(clusters[item] for fact in facts for item in fact)
    for fact in facts:
        block = tuple(clusters[item] for item in fact)
        total += math.log((seen[block] + a) / (seen.total() + a * blocks) / math.prod(masses[part] for part in block))
        seen[block] += 1
    bags, words = {}, list(triples.words.indices)
    for item, word in zip(*triples.words.nonzero(), strict=True):
        bag, strength = bags.setdefault(clusters[item], []), state.strengths[sorts[item]]
        total += math.log((bag.count(word) + strength * words.count(word) / len(words)) / (len(bag) + strength))
        bag.append(word)
    return total


@pytest.mark.parametrize("closed", [True, False])
@pytest.mark.parametrize("move", [Chain.sweep, Chain.split_or_merge])
def test_each_move_alone_visits_partitions_as_exact_enumeration_says(move, closed):
    triples = tiny(closed)
    chain = Chain(triples, triples.sorts, np.random.default_rng(0))
    partitions = {canonical(labels) for labels in itertools.product(*[range(4)] * 4, *[(4, 5)] * 2)}
    exact = {clusters: math.exp(log_joint_by_definition(triples, clusters, chain.state)) for clusters in partitions}
    visits = Counter()
    for _ in range(12_000):
        move(chain)
        visits[canonical(chain.state.clusters.tolist())] += 1
    assert len(exact) == 30
    assert sum(abs(visits[key] / visits.total() - exact[key] / sum(exact.values())) for key in exact) / 2 < 0.05


def test_a_hyperparameter_follows_its_posterior():
    triples = tiny(closed=True)
    chain = Chain(triples, np.array([0, 0, 1, 1, 2, 3]), np.random.default_rng(0))
    below = []
    for _ in range(2_500):
        chain.sample_hyperparameters()
        below.append(chain.state.concentrations[0] < 1)
    alpha = np.geomspace(1e-4, 1e4, 2001)
    density = alpha / (1 + alpha) ** 2 * alpha / ((alpha + 1) * (alpha + 2) * (alpha + 3))
    assert np.mean(below) == pytest.approx(density[alpha < 1].sum() / density.sum(), abs=0.1)
    assert (chain.state.priors != 0.1).all()


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.booleans())
def test_the_sparse_counts_give_the_joint_of_the_definition_for_several_sorts_and_relations(seed, closed):
    random = np.random.default_rng(seed)
    cells = random.permutation(list(itertools.product(range(5), range(5, 8), range(5))))
    used, facts = np.unique(cells[: random.integers(1, 25)], return_inverse=True)
    sorts = np.unique(random.integers(2, size=len(used)) + 2 * (used >= 5), return_inverse=True)[1]
    hidden = np.searchsorted(used, [cell for cell in cells[30:45] if np.isin(cell, used).all()]).reshape(-1, 3)
    triples = Triples(facts.reshape(-1, 3), hidden, sorts, csr_array((len(used), 0)), closed)
    chain = Chain(triples, sorts, random)
    for _ in range(3):
        chain.sweep()
        chain.split_or_merge()
        chain.sample_hyperparameters()
    before = chain.log_joint()
    chain.merge_greedily()
    chain.sweep(greedy=True)
    clusters = chain.state.clusters.tolist()
    assert chain.log_joint() == pytest.approx(log_joint_by_definition(triples, clusters, chain.state))
    assert chain.log_joint() >= before - 1e-9
    assert len(set(zip(clusters, sorts, strict=True))) == len(set(clusters))
    unseat(chain.state, np.arange(triples.size))
    assert not chain.state.blocks.any()


def test_a_block_too_large_for_the_tables_weighs_the_same():
    facts = np.array([(item, 100, (item * 7 + 1) % 100) for item in range(100)])
    triples = Triples(facts, facts[:0], np.r_[[0] * 100, 1], csr_array((101, 0)), closed=True)
    together, apart = (Chain(triples, np.r_[first, [0] * 99, 1], np.random.default_rng(0)) for first in (0, 2))
    difference = together.log_joint() - apart.log_joint()
    assert unseat(together.state, np.array([0])) - unseat(apart.state, np.array([0])) == pytest.approx(difference)


def planted(closed, share):
    """Three types of twelve in a ring, and for each step of the ring two predicates."""
    random = np.random.default_rng(1)
    cells = np.array(list(itertools.product(range(36), range(36, 42), range(36))))
    groups = np.r_[np.arange(36) // 12, 3 + np.arange(6) // 2]
    blocks = groups[cells]
    fits = (blocks[:, 1] - 3 == blocks[:, 0]) & (blocks[:, 2] == (blocks[:, 0] + 1) % 3)
    true, hidden = fits & (random.random(len(cells)) < share), random.random(len(cells)) < 0.1
    sorts = (groups >= 3).astype(int)
    return Triples(cells[true & ~hidden], cells[hidden], sorts, csr_array((42, 0)), closed), groups, fits[hidden]


@pytest.mark.parametrize(("closed", "share"), [(True, 0.9), (False, 0.3)])
def test_planted_types_and_groups_of_predicates_are_found_with_their_number_and_alike_each_time(closed, share):
    triples, groups, _ = planted(closed, share)
    posterior, again = (sample_posterior(triples, chains=2, sweeps=15) for _ in range(2))
    assert canonical(families(triples, posterior)) == canonical(posterior.best) == canonical(groups)
    assert all((one.priors == other.priors).all() for one, other in zip(posterior.samples, again.samples, strict=True))


def test_unobserved_cells_are_predicted_and_not_taken_for_false():
    triples, _, fits = planted(closed=True, share=0.9)
    clusters, priors = map(np.array, zip(*sample_posterior(triples, chains=1, sweeps=15).samples, strict=True))
    items = np.arange(triples.size)
    model = Model(items, items, triples.facts, triples.unobserved, triples.sorts, clusters, priors, factorise(triples))
    chances = model.probabilities(triples.unobserved)
    assert chances[fits].mean() > 0.75
    assert chances[fits].min() > chances[~fits].max()


def test_a_short_name_joins_one_longer_name_and_a_common_noun_needs_like_facts():
    names = [("finch",), ("ada", "finch"), ("finch", "college"), ("oil",), ("olive", "oil"), ("ada", "finch"), (), ()]
    contexts = csr_array(np.eye(4)[[0, 0, 1, 2, 3, 0, 0, 0]])
    labels = name_variants(names, contexts, np.ones(8, int), np.array([1, 1, 1, 0, 0, 1, 1, 1], bool))
    assert canonical(labels) == (0, 0, 1, 2, 3, 0, 4, 5)


def test_a_long_predicate_joins_the_commonest_that_it_holds():
    predicates = [("buy",), ("agree",), ("agree", "buy"), ("sell",)]
    assert canonical(predicate_variants(predicates, np.array([5, 1, 1, 9]))) == (0, 1, 0, 2)
