import html
import itertools
import re
from datetime import date

import htpy
from hypothesis import given, settings
from hypothesis import strategies as st

from kbuild.records.retrieval import AtlasResult
from kbuild.web.atlas import layers
from kbuild.web.documents import highlighted
from kbuild.web.graph import Neighbourhood
from kbuild.web.networks import spread

NODES = st.sampled_from([str(number) for number in range(90)])


@given(st.text("<>&'\" a😀\n"), st.lists(st.tuples(st.integers(-2, 12), st.integers(-2, 12))).map(sorted))
def test_highlighting_keeps_the_text_and_makes_no_markup_of_it(text, spans):
    plain = re.sub("</?mark>", "", str(htpy.fragment[highlighted(text, spans, 0, len(text))]))
    assert "<" not in plain
    assert html.unescape(plain) == text


@settings(max_examples=40)
@given(st.randoms(use_true_random=True), st.lists(NODES, max_size=40))
def test_the_graph_is_bounded_takes_the_best_first_and_gives_each_node_its_own_place(random, clicks):
    everyone = [str(number) for number in range(90)]
    neighbours = {node: [{"id": one} for one in random.sample(everyone, 60) if one != node] for node in everyone}
    graph = Neighbourhood({"id": "0"}, clicks, neighbours)
    assert list(graph.nodes)[1:13] == [row["id"] for row in neighbours["0"][:12]]
    assert len(set(graph.places().values())) == len(graph.nodes) <= 60


@settings(max_examples=25)
@given(st.lists(st.tuples(NODES, NODES), min_size=1, max_size=10))
def test_any_small_graph_is_spread_over_the_chart(pairs):
    nodes = [{"name": name, "text": name} for name in dict.fromkeys(itertools.chain(*pairs))]
    placed = spread(nodes, [{"source": a, "target": b} for a, b in pairs])["series"][0]["data"]
    assert all(abs(value) <= 1 for node in placed for value in node["value"])
    assert len({tuple(node["value"]) for node in placed}) == len(nodes)


@given(st.lists(st.tuples(st.none() | NODES, st.none() | st.dates(date(2000, 1, 1), date(2000, 2, 1)))))
def test_every_point_of_the_atlas_has_one_colour(values):
    points = [{"id": n, "source": source, "date": day} for n, (source, day) in enumerate(values)]
    atlas = AtlasResult(**dict.fromkeys(AtlasResult.__struct_fields__) | {"points": points})
    for by in ("source", "date"):
        assert sorted(point["id"] for *_, some in layers(atlas, by) for point in some) == list(range(len(points)))


def test_a_filled_query_answers_as_the_library_does_and_text_in_it_stays_text(example_kb):
    arguments = {"concept": "Tern Ferries", "since": "2031-02", "limit": 3}
    assert example_kb.query(cypher=example_kb.filled_query("facts", arguments)) == example_kb.query("facts", arguments)
    for text in ('"', "\\", "\\u0022 + 1 + \\u0022", "\\\\u0022", "$limit\n\0😀"):
        literal = example_kb.filled_query("code-find", {"name": text}).partition("trim(")[2].partition("), '.')")[0]
        assert example_kb.query(cypher=f"RETURN {literal} AS text") == [{"text": text}]
