from itertools import permutations

import numpy as np
import polars as pl
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from kbuild.link.centrality import centrality


def graph(pairs):
    edges = pl.DataFrame(list(pairs), schema={"start": pl.Int32, "end": pl.Int32}, orient="row")
    return edges.with_columns(rank=pl.lit(1, pl.Int32))


def test_two_cliques_with_a_bridge_are_named_after_its_ends():
    found = centrality(graph([*permutations(range(4), 2), *permutations(range(4, 8), 2), (2, 5), (5, 2)]), 9)
    assert found["community"].to_list() == [2, 2, 2, 2, 5, 5, 5, 5, 8]
    assert found["degree"].to_list() == [3, 3, 4, 3, 3, 4, 3, 3, 0]
    assert found["pagerank"][8] == 0.15


def test_a_better_rank_passes_on_more():
    edges = graph([(0, 1), (0, 2)]).with_columns(rank=pl.Series([1, 4]))
    assert centrality(edges, 3)["pagerank"].to_list() == pytest.approx([0.15, 0.235, 0.1925], abs=0.0051)


def test_planted_groups_are_found():
    rng = np.random.default_rng(0)
    inside = {(node, node // 30 * 30 + int(other)) for node in range(600) for other in rng.integers(30, size=8)}
    across = {(node, int(rng.integers(600))) for node in range(600)}
    community = centrality(graph(pair for pair in inside | across if pair[0] != pair[1]), 600)["community"]
    assert community.n_unique() == 20
    assert (community // 30).to_list() == [node // 30 for node in range(600)]


@pytest.mark.parametrize("size", [0, 3])
def test_without_edges_each_concept_stands_alone(size):
    assert centrality(graph([]), size).rows() == [(concept, 0, 0.15, concept) for concept in range(size)]


@seed(1)
@settings(max_examples=40, deadline=None)
@given(st.lists(st.sampled_from(list(permutations(range(10), 2))), unique=True, max_size=30))
def test_pagerank_solves_its_equation_and_leaders_lead(pairs):
    found = centrality(graph(pairs), 10)
    passes = np.zeros((10, 10))
    for start, end in pairs:
        passes[end, start] = 0.85 / sum(other == start for other, _ in pairs)
    assert found["pagerank"].to_numpy() == pytest.approx(
        np.linalg.solve(np.eye(10) - passes, np.full(10, 0.15)), rel=0.05
    )
    leaders = found[found["community"]]
    assert leaders["community"].equals(found["community"])
    assert (leaders["pagerank"] >= found["pagerank"]).all()
    assert centrality(graph(pairs[::-1]), 10)["community"].equals(found["community"])
