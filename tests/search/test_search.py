import csv

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kbuild.errors import NameNotResolvedError, UsageError
from kbuild.learn.senses import weights_at
from kbuild.pipeline.search import on_one_line
from tests.support import run_cli, write_table


def subjects(hits):
    return [hit["key"].partition("-")[0] for hit in hits]


@pytest.mark.parametrize(
    ("passage", "wanted"),
    [
        ("Tide tables\nHigh water is at noon.\nLow water fol…", "High water is at noon. Low water …"),
        ("Spring tides\nThey come twice a month.", "Spring tides · They come twice a month."),
        ("Tide tables", "Tide tables"),
    ],
)
def test_a_passage_keeps_headings_apart_and_does_not_repeat_the_title(passage, wanted):
    assert on_one_line(passage, "Re: Tide tables") == wanted


def test_hits_are_grouped_by_sense_reranked_filtered_and_current(library, docs, stories):
    found = library.search("the Jaguars", limit=50)
    assert sorted(subjects(found.hits)) == ["cars"] * 12 + ["cats"] * 12
    group_of = dict(zip(subjects(found.hits), (hit["group"] for hit in found.hits), strict=True))
    assert [group["size"] for group in found.groups] == [12, 12]
    for subject, number in group_of.items():
        group = found.groups[number - 1]
        words = " ".join(story["text"] for story in stories if story["id"].startswith(subject))
        assert all(word.lower() in words and word != "jaguar" for word in group["keywords"][:3])
        chosen = library.search("the Jaguars", group=number, limit=12)
        assert subjects(chosen.hits) == [subject] * 12
        assert chosen == library.search("the Jaguars", focus=(group["x"], group["y"]), limit=12)
    assert set(subjects(library.search("jaguar", group=[1, 2], limit=12).hits)) == {"cats", "cars"}

    assert {hit["key"] for hit in library.search("jaguar", since="2024-03-12").hits} == {"cats-11", "cars-11"}
    assert library.search("jaguar", limit=0).hits == []
    assert library.search("unicorn").hits == library.search(" ").hits == []
    assert subjects(library.search(like="BREAD-3", limit=11).hits) == ["bread"] * 11
    assert "bread-3" not in {hit["key"] for hit in library.search(like="bread-3", limit=99).hits}
    assert subjects(library.search("jaguar", like="cars-0", limit=11).hits) == ["cars"] * 11

    for wrong in ({"group": 3}, {"count": 0}, {"focus": (float("nan"), 0)}, {"of": "cats"}, {"limit": -1}):
        with pytest.raises(UsageError):
            library.search("jaguar", **wrong)
    with pytest.raises(NameNotResolvedError):
        library.search(like="no such story")

    write_table(docs / "stories.jsonl", [*stories, {"id": "new", "text": "It is dark. The unicorn is in the barn."}])
    library.load(quick=True)
    [hit] = library.search("unicorn").hits
    assert (hit["key"], hit["passage"]) == ("new", "The unicorn is in the barn.")


def test_a_concept_is_found_by_its_other_names(example_kb):
    concept = example_kb.show("VMI", limit=100)
    hits = example_kb.search("VMI", limit=100).hits
    assert {row["id"] for row in concept.documents} == {hit["id"] for hit in hits}
    assert any("VMI" not in hit["passage"] for hit in hits)


def test_messages_correspondents_and_classes_are_searched_alike(example_kb):
    assert {hit["kind"] for hit in example_kb.search("blade", of="messages").hits} == {"message"}
    assert example_kb.search("Jonah Pike", of="correspondents").hits[0]["name"] == "Jonah Pike"
    assert "Jonah Pike" in [hit["name"] for hit in example_kb.search("hinge pin", of="correspondents").hits]
    for text in ("ChargingStation", "charging station"):
        assert example_kb.search(text, of="classes").hits[0]["name"] == "ChargingStation"
    assert "Ferry" in [hit["name"] for hit in example_kb.search(like="ElectricFerry", of="classes", limit=3).hits]


@settings(max_examples=40)
@given(
    st.text(st.sampled_from("+-&|!(){}[]^\"~*?:\\/ '`$\0\té😀\ud800"))
    | st.sampled_from(["AND", "a OR", "name:*", "x" * 9000, "a-" * 9000, "字" * 2000])
    | st.text()
)
def test_any_typed_text_is_a_safe_query(example_kb, text):
    assert isinstance(example_kb.search(text).hits, list)
    assert example_kb.search(f"puffins {text}").hits


@given(st.integers(1, 8), st.floats(-2, 2), st.floats(-2, 2))
def test_the_nearest_group_weighs_most(count, x, y):
    angles = 2 * np.pi * np.arange(count) / count
    places = np.stack([np.sin(angles), np.cos(angles)], axis=1)
    weights = weights_at(places, (x, y))
    assert 0 <= weights.min() <= weights.sum() <= 1 + 1e-9
    assert weights[np.linalg.norm(places - (x, y), axis=1).argmin()] == pytest.approx(weights.max())


def test_the_command_prints_each_hit_with_its_group(example_kb):
    printed = run_cli(example_kb, "search", "tidal", "turbines", "--format", "csv").stdout
    rows = list(csv.DictReader(printed.splitlines()))
    assert [row["id"] for row in rows] == [hit["id"] for hit in example_kb.search("tidal turbines").hits]
    assert all(row["keywords"] for row in rows)
