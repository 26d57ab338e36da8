import io
import json
import random
import tarfile
from itertools import combinations

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kbuild.errors import NotLearnedError, UsageError
from kbuild.learn.relations import _intersecting, learn_schema, semantic_correlation
from kbuild.pipeline.learn_schema import schema_of_entities, with_schema
from kbuild.read.annotations import read_annotations
from kbuild.records.graph import Graph
from kbuild.records.learned import Learned
from kbuild.records.relations import CARDINALITIES, METHODS, Instance

# The last two tables of Tegos, Karkaletsis and Potamianos (2008): P(j|i), M(i, j) and the score.
# The second is printed with "gender" and "sport name" the other way round, which no one set of priors can give.
ROUND_NAME = {
    "sport name": (0.184, 2.303, 0.610), "gender": (0.188, 2.195, 0.602), "name": (0.170, 2.0001, 0.512),
    "nationality": (0.120, 1.940, 0.354), "ranking": (0.101, 1.869, 0.291), "date": (0.084, 2.061, 0.257),
    "performance": (0.074, 1.76, 0.204), "event name": (0.031, 1.510, 0.078), "age": (0.016, 1.745, 0.044),
    "city": (0.017, 1.239, 0.039), "country": (0.006, 1.110, 0.013), "stadium name": (0.003, 1.298, 0.008),
}  # fmt: skip
DATE = {
    "event name": (0.223, 1.632, 0.587), "city": (0.167, 1.489, 0.416), "name": (0.103, 1.054, 0.212),
    "country": (0.072, 1.445, 0.177), "gender": (0.083, 1.110, 0.175), "ranking": (0.081, 1.044, 0.166),
    "nationality": (0.079, 1.031, 0.161), "performance": (0.065, 0.981, 0.129), "sport name": (0.051, 1.020, 0.104),
    "stadium name": (0.034, 1.533, 0.087), "age": (0.021, 1.132, 0.045), "round name": (0.015, 1.332, 0.036),
}  # fmt: skip


def links(schema):
    return {(relation.source, relation.target): relation.cardinality for relation in schema.relations}


def test_the_papers_24_scores_follow_from_13_priors_that_sum_to_one():
    names = [*ROUND_NAME, "round name"]
    rows = [
        (i, j, *figures) for i, table in (("round name", ROUND_NAME), ("date", DATE)) for j, figures in table.items()
    ]
    source, target = (np.array([names.index(row[end]) for row in rows]) for end in (0, 1))
    conditional, information, printed = np.array([row[2:] for row in rows]).T
    # The paper gives no priors, but each M is log P(j|i) - log P(i) - log P(j).
    ends = np.eye(len(names))[source] + np.eye(len(names))[target]
    priors = 10 ** np.linalg.lstsq(ends, np.log10(conditional) - information)[0]
    assert priors.sum() == pytest.approx(1, abs=0.01)
    scores = semantic_correlation(conditional, priors[source], priors[target])
    assert len(scores) == 24
    assert scores == pytest.approx(printed, abs=0.003)
    assert (rows[scores[:12].argmax()][1], rows[12 + scores[12:].argmax()][1]) == ("sport name", "event name")


def test_the_papers_method_counts_a_pair_once_a_document():
    often = [Instance(concept, start, start + 5) for start in (0, 100, 200) for concept in "ab"]
    once = [Instance("a", 0, 5), Instance("c", 4, 9)]
    best = learn_schema([often, once, once], 0, "documents").relations[0]
    assert (best.source, best.target, best.documents) == ("a", "c", 2)
    assert best.score == round(2 / 3 * (1 + np.log10(2 / 3 / (1 / 2 * 1 / 3))), 3)
    assert learn_schema([often, once, once], 0).relations[0].target == "b"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("compound", [False, True])
@settings(max_examples=5)
@given(seed=st.integers())
def test_planted_cardinalities_are_recovered_despite_noise(method, compound, seed):
    chance, documents = random.Random(seed), []
    for _ in range(40):
        instances, offset = [], 0
        for planted in chance.sample(CARDINALITIES, 4):
            shape = chance.choice(CARDINALITIES) if chance.random() < 0.15 else planted
            sizes = [1 if side == "1" else chance.randint(2, 3) for side in shape.split(":")]
            concepts = [f"{planted} source"] * sizes[0] + [f"{planted} target"] * sizes[1]
            for concept in chance.sample(concepts, len(concepts)):
                end = offset + (200 if compound else 3)
                instances.append(Instance(concept, offset, end, (offset, end) if compound else None))
                offset += 4
            offset += chance.randint(400, 900)
        documents.append(instances)
    assert links(learn_schema(documents, None, method)) == {
        **{(f"{shape} source", f"{shape} target"): shape for shape in CARDINALITIES},
        **{(f"{shape} target", f"{shape} source"): shape.replace("M:N", "N:M")[::-1] for shape in CARDINALITIES},
    }


def test_a_concept_gets_each_partner_that_scores_nearly_as_well_as_its_best():
    documents = [
        [Instance("ship", 0, 4), Instance(other, 5, 9)] for other in ["port"] * 10 + ["crew"] * 9 + ["gull"] * 3
    ]
    partners = [(one.target, one.rank) for one in learn_schema(documents).relations if one.source == "ship"]
    assert partners == [("port", 1), ("crew", 2)]


def test_the_window_follows_the_density():
    def window(gap):
        return learn_schema([[Instance("ab"[n % 2], n * (gap + 5), n * (gap + 5) + 5) for n in range(50)]]).window

    assert window(2) < window(20) < window(200)


spans = st.tuples(st.integers(0, 2), st.integers(0, 30), st.integers(1, 10))


@given(st.lists(spans, max_size=12))
def test_the_sweep_finds_exactly_the_pairs_that_overlap(found):
    document, left, length = np.array(found, dtype=np.int64).reshape(-1, 3).T
    right = left + length
    pairs = sorted(tuple(sorted(pair)) for pair in zip(*_intersecting(document, left, right), strict=True))
    meet = [(i, j) for i, j in combinations(range(len(found)), 2) if left[i] < right[j] and left[j] < right[i]]
    assert pairs == [(i, j) for i, j in meet if document[i] == document[j]]


@settings(max_examples=25)
@given(st.lists(st.lists(spans, max_size=6), max_size=4))
def test_the_order_of_documents_and_instances_does_not_matter(found):
    documents = [[Instance("abc"[kind], start, start + size) for kind, start, size in one] for one in found]
    assert learn_schema(documents) == learn_schema([one[::-1] for one in documents[::-1]])


def test_brat_gives_spans_and_events_from_a_folder_or_an_archive(tmp_path):
    files = {
        "a.a1": "T1\tShip 0 4\tSkua\r\nT2\tPort 20 24;30 36\tPort Averil\r\n#1\tAnnotatorNotes T1\tok\r\nstray\r\n",
        "a.a2": "T3\tSail 5 11\tsailed\nT4\tDelay 40 44\tlate\nE1\tSail:T3 Agent:T1 To:T2\nE2\tDelay:T4 Theme:E1\n"
        "R1\tAt Arg1:T1 Arg2:T2\n*\tEquiv T1 T2\nM1\tNegation E1\n",
        "a.txt": "Skua sailed",
    }
    (tmp_path / "brat").mkdir()
    with tarfile.open(tmp_path / "brat.tar.gz", "w:gz") as archive:
        for name, text in files.items():
            (tmp_path / "brat" / name).write_bytes(text.encode())
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    for name in ("brat", "brat.tar.gz"):
        [instances], [problem] = read_annotations(tmp_path / name)
        assert instances == [
            Instance("Ship", 0, 4),
            Instance("Port", 20, 36),
            Instance("Sail", 5, 11, (0, 36)),
            Instance("Delay", 40, 44, (5, 44)),
        ]
        assert "a.a1: Line 4: It is no brat annotation" in problem


@pytest.mark.parametrize(
    "records",
    [
        [{"text": "", "spans": [{"start": 0, "end": 4, "label": "Ship"}, {"start": 9, "end": 12, "label": "Port"}]}],
        [{"text": "", "label": [[0, 4, "Ship"], [9, 12, "Port"]]}],
        [{"Entities": [{"startOffset": "0", "endOffset": 4.0, "type": "Ship"}, [9, 12, "Port"]]}],
        [{"doc": 1, "start": 0, "end": 4, "label": "Ship"}, {"doc": 1, "start": 9, "end": 12, "label": "Port"}],
    ],
)
def test_spans_are_read_as_annotation_tools_write_them(tmp_path, records):
    path = tmp_path / "spans.jsonl"
    path.write_text("\n".join(map(json.dumps, records)))
    assert read_annotations(path) == ([[Instance("Ship", 0, 4), Instance("Port", 9, 12)]], [])


def test_types_that_differ_in_case_are_one(tmp_path):
    (tmp_path / "a.ann").write_text("T1\tShip 0 1\ta\nT2\tSHIP 2 3\tb\nT3\tShip 4 5\tc\n")
    assert {instance.concept for instance in read_annotations(tmp_path).documents[0]} == {"Ship"}


def test_a_compound_span_encloses_its_fillers_and_a_broken_one_is_listed(tmp_path):
    path = tmp_path / "spans.jsonl"
    trip = {"label": "Trip", "fillers": {"ship": [7, 11], "port": {"start": 30, "end": 36}, "day": None}}
    path.write_text(json.dumps({"spans": [trip]}) + '\n{"spans": [[9, 2, "Ship"]]}\n')
    documents, [problem] = read_annotations(path)
    assert documents == [[Instance("Trip", 7, 36, (7, 36))]]
    assert "Line 2: A span" in problem


def crews(count):
    """Documents in each of which another person stands beside the one company."""
    people, documents = [f"Person {n}" for n in range(count)], [f"d{n}" for n in range(count)]
    names = [*people, "Acme"]
    concepts = pl.DataFrame({"id": names, "name": names, "kind": ["person"] * count + ["organization"]})
    return Graph(
        {
            "Concept": concepts.with_columns(aliases=pl.concat_list("name"), documents=1),
            "Document": pl.DataFrame({"id": documents, "text": [f"{person} of Acme" for person in people]}),
        },
        {
            "MENTIONS": pl.DataFrame(
                {"start": documents * 2, "end": people + ["Acme"] * count, "offsets": [[0]] * count + [[12]] * count}
            ),
            "FACT": pl.DataFrame({"start": people, "end": "Acme", "predicate": "work for"}),
        },
    )


def test_entities_are_related_by_kind_and_the_result_goes_stale_with_the_graph():
    schema = schema_of_entities(crews(6), "kind", None, "weighted")
    assert links(schema) == {("person", "organization"): "N:1", ("organization", "person"): "1:N"}
    assert [relation.predicate for relation in schema.relations] == [None, "work for"]
    assert [with_schema(crews(n), Learned(schema=schema)).outcomes[0].stale for n in (6, 5)] == [False, True]
    with pytest.raises(NotLearnedError):
        schema_of_entities(crews(6), "class", None, "weighted")
    with pytest.raises(UsageError, match="No document names"):
        schema_of_entities(crews(6), "kind", 0, "weighted")


def test_entities_are_related_by_class():
    classes = pl.DataFrame({"id": ["pilot", "cook"], "name": ["pilot", "cook"], "kind": "term"})
    members = pl.DataFrame({"start": [f"Person {n}" for n in range(6)], "end": ["pilot", "cook"] * 3})
    graph = crews(6).plus(nodes={"Concept": classes}, relationships={"IS_A": members})
    assert set(links(schema_of_entities(graph, "class", None, "weighted"))) == {
        *(("pilot", "organization"), ("cook", "organization"), ("organization", "pilot"), ("organization", "cook"))
    }
