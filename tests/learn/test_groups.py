import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csgraph, csr_array
from sklearn.metrics import adjusted_rand_score

from kbuild.errors import UsageError
from kbuild.learn.groups import (
    groups_by_neighbourhood,
    groups_by_ties,
    groups_by_ties_and_words,
    neighbourhoods,
    ties_of,
)
from kbuild.learn.hierarchy import tree_of
from kbuild.learn.likeness import cosines, nearest
from kbuild.records.topics import Topic

networks = st.integers(2, 14).flatmap(
    lambda size: arrays(np.float64, (size, size), elements=st.sampled_from([0, 0, 0, 1, 2, 0.001, 900]))
)
LEARNERS = {
    "ties": groups_by_ties,
    "neighbourhood": lambda ties: groups_by_neighbourhood(ties, 1, None),
    "words": lambda ties: groups_by_ties_and_words(ties, csr_array(np.eye(ties.shape[0])[:, :2])),
}


def drawn(rates):
    return csr_array(np.random.default_rng(0).poisson(rates).astype(float))


def planted(sizes, inside, between):
    """`inside` and `between` are the mean weights of a pair."""
    truth = np.repeat(np.arange(len(sizes)), sizes)
    return drawn(np.where(truth[:, None] == truth, inside, between)), truth


def tree(ties, labels):
    return tree_of(ties, labels, [str(number) for number in range(len(labels))])


@pytest.mark.parametrize(
    ("sizes", "inside", "between"),
    [
        pytest.param([3, 3], 9, 1, id="tiny"),
        pytest.param([5] * 5, 6, 1, id="small, dense and weighted"),
        pytest.param([10] * 6, 12, 8, id="complete, so that only weights tell"),
        pytest.param([60, 30, 15, 10], 0.5, 0.02, id="uneven"),
        pytest.param([50] * 20, 0.08, 0.001, id="sparse"),
        pytest.param([300] * 2, 0.1, 0.03, id="large"),
        pytest.param([6] * 100, 2, 0.001, id="below the limit of plain modularity"),
    ],
)
def test_planted_groups_are_found(sizes, inside, between):
    links, truth = planted(sizes, inside, between)
    assert adjusted_rand_score(truth, groups_by_ties(ties_of(links))) > 0.95


def test_all_dealing_equally_with_all_is_one_group():
    assert set(groups_by_ties(ties_of(planted([30], 5, 5)[0]))) == {0}


def test_the_unit_of_weight_does_not_matter():
    links, _ = planted([8] * 4, 3, 1)
    assert ties_of(links / 1024).toarray() == pytest.approx(ties_of(links).toarray())


def test_the_neighbourhood_method_finds_or_takes_the_number_of_groups():
    links, truth = planted([20] * 4, 0.4, 0.01)
    assert adjusted_rand_score(truth, groups_by_neighbourhood(ties_of(links), 1, None)) == 1
    assert len(set(groups_by_neighbourhood(ties_of(links), 2, 2))) == 2


def test_a_neighbourhood_matrix_too_large_to_hold_is_refused():
    star = csr_array((np.ones(9000), (np.zeros(9000, int), np.arange(9000))), shape=(9000, 9000))
    with pytest.raises(UsageError, match="smaller depth"):
        neighbourhoods(ties_of(star), 2)


def test_words_and_links_tell_apart_what_neither_does_alone():
    truth = np.repeat(np.arange(4), 40)
    ties = ties_of(drawn(np.where(truth[:, None] // 2 == truth // 2, 0.15, 0.002)))
    words = drawn(np.where(truth[:, None] % 2 == np.arange(40) % 2, 0.6, 0.01))
    assert adjusted_rand_score(truth, groups_by_ties_and_words(ties, words)) > 0.95
    assert adjusted_rand_score(truth, groups_by_ties(ties)) < 0.6
    assert adjusted_rand_score(truth, groups_by_ties_and_words(csr_array(ties.shape), words)) < 0.6


def test_teams_of_a_division_get_a_parent():
    team = np.arange(240) // 15
    ties = ties_of(drawn(np.select([team[:, None] == team, team[:, None] // 4 == team // 4], [1, 0.06], 0.004)))
    divisions = tree(ties, groups_by_ties(ties)).subtopics
    assert [len(division.subtopics) for division in divisions] == [4] * 4
    assert all(len({int(member) // 60 for member in division.all_members()}) == 1 for division in divisions)


def test_groups_with_nothing_above_them_stay_flat():
    links, truth = planted([15] * 16, 1, 0.02)
    assert [len(group.members) for group in tree(ties_of(links), truth).subtopics] == [15] * 16


def test_a_loner_joins_its_neighbours_and_the_hub_scores_best():
    links = csr_array(([1.0] * 4, ([0, 0, 0, 4], [1, 2, 3, 5])), shape=(7, 7))
    assert tree(ties_of(links), np.array([0, 0, 0, 1, 2, 2, 3])).subtopics == [
        Topic({"0": 1, "1": 0.333, "2": 0.333, "3": 0.333}),
        Topic({"4": 1, "5": 1}),
    ]


@pytest.mark.parametrize("learner", LEARNERS)
@settings(max_examples=40)
@given(networks)
def test_any_network_gives_one_tree_that_holds_nobody_twice(learner, links):
    ties = ties_of(csr_array(links))
    labels = LEARNERS[learner](ties)
    assert labels.tolist() == LEARNERS[learner](ties).tolist()
    members = list(tree(ties, labels).all_members())
    assert len(members) == len(set(members))
    if learner == "ties":
        assert {int(member) for member in members} == set(ties.nonzero()[0])


@given(networks, st.integers(1, 3))
def test_neighbourhoods_halve_with_each_step(links, depth):
    ties = ties_of(csr_array(links))
    distances = csgraph.shortest_path(ties, unweighted=True)
    assert (neighbourhoods(ties, depth).toarray() == np.where(distances <= depth, 0.5**distances, 0)).all()


@given(networks, st.integers(1, 4))
def test_likeness_agrees_with_the_full_product(rows, wanted):
    products, pairs = rows @ rows.T, ties_of(csr_array(rows))
    assert cosines(csr_array(rows), pairs).toarray() == pytest.approx(products * pairs.sign().toarray())
    np.fill_diagonal(products, 0)
    found = nearest(csr_array(rows), np.full(len(rows), wanted)).toarray()
    assert np.sort(found)[:, -wanted:] == pytest.approx(np.sort(products)[:, -wanted:])


def test_dropping_members_drops_empty_groups_and_idle_levels():
    root = Topic(subtopics=[Topic(subtopics=[Topic({"a": 1, "b": 0.5}), Topic({"c": 1})]), Topic({"d": 1})])
    assert root.keeping({"b", "d"}) == Topic(subtopics=[Topic({"b": 0.5}), Topic({"d": 1})])
    assert root.keeping(set()) == Topic()
