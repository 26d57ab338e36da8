import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist

from kbuild.learn import layout, tsne
from kbuild.learn.items import unit_length
from kbuild.learn.layout import lay_out, place_among


def clusters(size, count=6):
    chance = np.random.default_rng(0)
    labels = np.arange(size) % count
    return unit_length(np.eye(20)[labels] + chance.normal(scale=0.12, size=(size, 20))).astype(np.float32), labels


@pytest.mark.parametrize("candidates", [8000, 300])
def test_like_rows_lie_close_and_new_ones_join_them(candidates, monkeypatch):
    monkeypatch.setattr(layout, "_CANDIDATES", candidates)
    vectors, labels = clusters(660)
    places = lay_out(vectors[:600])
    assert (labels[KDTree(places).query(places, 11)[1]] == labels[:600, None]).mean() > 0.98
    new = place_among(vectors[600:], vectors[:600], places)
    assert (labels[KDTree(places).query(new, 5)[1]] == labels[600:, None]).mean() > 0.98


@settings(max_examples=12)
@given(st.integers(1, 3), st.lists(st.integers(0, 3), min_size=1, max_size=12))
def test_any_rows_get_distinct_places_in_the_square_and_the_same_ones_again(dimensions, kinds):
    vectors = np.eye(4, dimensions, dtype=np.float32)[kinds]  # with repeats, and rows of zeros
    places = lay_out(vectors)
    assert places.shape == (len(kinds), 2)
    assert ((places >= 0) & (places <= 1)).all()
    assert (pdist(places) > 0.005).all()
    assert (places == lay_out(vectors)).all()


@pytest.mark.parametrize("spread", [0.01, 1, 8])
def test_the_grid_gives_nearly_the_exact_repulsion(spread):
    points = np.random.default_rng(0).normal(scale=spread, size=(400, 2)).astype(np.float32)
    apart = points[:, None] - points
    likeness = 1 / (1 + (apart**2).sum(axis=2)) - np.eye(400)
    exact = (likeness[:, :, None] ** 2 * apart).sum(axis=1) / likeness.sum()
    assert np.linalg.norm(tsne._repulsion(points) - exact) < 0.2 * np.linalg.norm(exact)
