import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import mmread
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path

from kbuild.errors import NameNotResolvedError, UsageError
from tests.support import write_stories, write_table

NEWS = [
    ("2024-01-05", "trade", "Acme Corp delivers crude oil to Chile. Chile refines the crude oil."),
    ("2024-01-20", "trade", "Acme Corp sells palm oil in Peru. Peru imports palm oil."),
    ("2024-02-02", "law", "Gamma Inc sued Acme Corp. The lawsuit concerns oil."),
    ("2024-06-01", "law", "Lena Novak founded Gamma Inc. Lena Novak fears a drought."),
    ("2024-06-09", "weather", "The drought hit Kenya. Kenya has bought wheat."),
]


@pytest.fixture
def news(kb, docs):
    kb.load(write_table(docs / "news.jsonl", [dict(zip(("date", "desk", "text"), row, strict=True)) for row in NEWS]))
    return kb


def names(rows, relation=None):
    return [row["name"] for row in rows if relation in (None, row.get("relation"))]


def test_associations_on_the_spot_equal_the_stored_ones(example_kb):
    def listed(rows):
        return [row["weight"] for row in rows]

    for name in ("VMI", "Tern Ferries", "Maren Tolliver"):
        assert listed(example_kb.related(name, measure="log-likelihood")) == listed(example_kb.related(name))
    space = example_kb.associations.space()
    assert len(space) == example_kb.status().counts["associations"]


def test_a_selection_has_a_concept_space_of_its_own(news):
    assert "Gamma Inc" in names(news.related("Acme Corp", limit=50))
    for selection in ({"where": ["DESK=Trade"]}, {"until": "2024-01"}):
        assert set(names(news.related("Acme Corp", **selection))) == {"crude oil", "palm oil", "Chile", "Peru"}
    assert set(names(news.related("Acme Corp", search="palm PERU"))) == {"palm oil", "Peru"}
    assert news.related("Acme Corp", where=["desk=weather"]) == []
    assert {row["concept"] for row in news.associations.space(search="Kenya")} == {"drought", "Kenya", "wheat"}


def test_scores_match_hand_computed_values(news):
    scores = {row["measure"]: row["score"] for row in news.associations.score("Acme Corp", "Gamma Inc")}
    assert scores["dice"] == pytest.approx(2 * 1 / (3 + 2))
    assert scores["pmi"] == pytest.approx(math.log(1 * 5 / (3 * 2)))
    [joint] = news.associations.score("Acme Corp", "Chile", "crude oil")
    assert joint["score"] == pytest.approx(math.log((1 / 5) / (3 / 5 * 1 / 5 * 1 / 5)))
    assert news.associations.score("Chile", "Kenya", measure="dice")[1]["score"] is None


def test_inferred_links_never_meet_and_name_their_intermediates(news):
    inferred = {row["name"]: row["intermediates"] for row in news.related("Chile", inferred=True)}
    assert inferred["Peru"] == ["Acme Corp"]
    assert not inferred.keys() & {"Acme Corp", "crude oil"}


def test_a_path_gives_evidence_at_each_step(news):
    steps = [(row["from"], row["link"], row["to"], row["sentence"]) for row in news.path("Acme Corp", "drought")]
    assert steps[0] == ("Gamma Inc", "sue", "Acme Corp", "Gamma Inc sued Acme Corp.")
    assert len(steps) == 2
    assert steps[1][:3] == ("Gamma Inc", "associated with", "drought")
    assert "drought" in steps[1][3]
    assert news.path("Acme Corp", "drought", until="2024-03") == []
    [both] = news.query("together", {"first": "drought", "second": "Gamma Inc"})
    assert both["passage"] == "Lena Novak founded Gamma Inc. Lena Novak fears a drought."


def test_a_path_goes_round_a_hub_if_it_can(host, news):
    host.run(
        """MATCH (a:Concept {name: 'Chile'}), (b:Concept {name: 'Peru'}), (hub:Concept {name: 'Acme Corp'}),
                 (x:Concept {name: 'Kenya'}), (y:Concept {name: 'wheat'})
           SET hub.degree = 500
           CREATE (a)-[:ASSOCIATED_WITH {rank: 1}]->(x), (y)-[:ASSOCIATED_WITH {rank: 1}]->(b)"""
    )

    def stops(rows):
        return {row[end] for row in rows for end in ("from", "to")}

    assert stops(news.path("Chile", "Peru")) == {"Chile", "Kenya", "wheat", "Peru"}
    assert stops(news.path("Chile", "Peru", until="2024-01")) == {"Chile", "Acme Corp", "Peru"}


def test_drilling(news):
    assert names(news.drill("up", "crude oil"), "broader") == ["oil"]
    assert names(news.drill("up", "crude oil"), "source") == ["news.jsonl"]
    assert set(names(news.drill("down", "oil"), "narrower")) == {"crude oil", "palm oil"}
    assert names(news.drill("across", "crude oil"), "sibling") == ["palm oil"]
    down = news.drill("down", "Kenya")
    assert [row["detail"] for row in down if row["relation"] == "sentence"] == ["The drought hit Kenya."]
    [document] = (row["id"] for row in down if row["relation"] == "document")
    assert names(news.drill("down", document), "concept")[0] == "Kenya"
    assert len(names(news.drill("down", "news.jsonl"), "document")) == 5


def test_time(news):
    timeline = news.query("timeline", {"concept": "Acme Corp", "unit": "month"})
    assert [(row["period"].month, row["documents"]) for row in timeline] == [(1, 2), (2, 1)]
    top = news.query("rising", since="2024-06")[0]
    assert (top["name"], top["documents"], top["new"]) == ("drought", 2, True)


def test_activation_gathers_between_its_seeds(news):
    [first] = news.query("spread", {"concepts": ["Chile", "Peru"]}, limit=1)
    assert (first["name"], sorted(first["seeds"])) == ("Acme Corp", ["Chile", "Peru"])


def test_an_ambiguous_name_gets_suggestions(kb, docs):
    kb.load(write_stories(docs, ["Anna Berg left Oslo. Berg hates rain.", "Carl Berg left Rome. Berg loves snow."]))
    with pytest.raises(NameNotResolvedError, match="several") as raised:
        kb.show("berg")
    assert sorted(line.split(" (")[0] for line in raised.value.suggestions) == ["Anna Berg", "Carl Berg"]


def test_an_alias_as_typed_beats_a_name_in_another_case(host, news):
    host.run(
        """FOREACH (names IN [['Vessel Monitor', 'VM'], ['vm']] |
           CREATE (:Concept:Kbuild {id: names[0], name: names[0], aliases: names, kind: 'term', documents: 1}))"""
    )
    assert [news._folder.runner().concept_id(name) for name in ("VM", "vm", "Vm")] == ["Vessel Monitor", "vm", "vm"]


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=25), st.integers(1, 4), st.booleans())
def test_the_matrix_equals_shortest_paths(host, tmp_path_factory, edges, depth, directed):
    ids = [f"concept:{number:016x}" for number in range(12)]
    with host.fresh(tmp_path_factory.mktemp("matrix") / "kb") as base:
        host.run(
            """CREATE (:KnowledgeBase:Kbuild {id: 'knowledgebase', owner: $owner, complete: true})
               FOREACH (id IN $ids | CREATE (:Concept:Kbuild {id: id, name: id}))
               WITH 1 AS one UNWIND $edges AS edge
               MATCH (a:Concept {id: $ids[edge[0]]}), (b:Concept {id: $ids[edge[1]]})
               CREATE (a)-[:FACT]->(b), (a)-[:FACT]->(:Concept {id: 'foreign'})-[:FACT]->(b), (b)-[:OBJECT]->(a)""",
            owner=base._folder.settings().id,
            ids=ids,
            edges=edges,
        )
        matrix = base.matrix(*ids, relationship="FACT", depth=depth, directed=directed)
    adjacency = np.zeros((12, 12))
    for start, end in edges:
        adjacency[start, end] = 1
    distances = shortest_path(csr_array(adjacency), directed=directed, unweighted=True)
    assert matrix.row_ids == matrix.column_ids == ids
    assert np.array_equal(matrix.weights.toarray(), np.where(distances <= depth, 0.5**distances, 0))


def test_the_matrix_comes_as_rows_and_as_matrix_market(news, tmp_path):
    matrix = news.matrix(relationship="fact", since="2024-06", depth=2)
    assert "Lena Novak" in matrix.row_names
    assert "Chile" not in matrix.row_names
    cells = {(cell["row"], cell["column"]): cell["weight"] for cell in matrix.cells()}
    assert [cells["Lena Novak", other] for other in ("Lena Novak", "Gamma Inc", "Acme Corp")] == [1, 0.5, 0.25]
    matrix.write_matrix_market(tmp_path / "matrix.mtx")
    assert np.array_equal(mmread(tmp_path / "matrix.mtx").toarray(), matrix.weights.toarray())
    with pytest.raises(UsageError, match="The types are"):
        news.matrix(relationship="FACT]-() DETACH DELETE row //")
