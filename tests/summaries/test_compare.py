from datetime import date, timedelta
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.spatial.distance import pdist, squareform
from sklearn.svm import LinearSVC

from kbuild.errors import UsageError
from kbuild.learn.comparison.giveaways import (
    COMMON_GIVEAWAYS,
    any_of,
    naming_words,
    own_names,
    without,
    without_bylines,
)
from kbuild.learn.comparison.matching import match_events
from kbuild.learn.comparison.prediction import break_even, on_a_plane, predict_source, svm_coefficients
from kbuild.learn.items import unit_sparse
from tests.support import contents, run_cli, write_table

seeds = st.integers(0, 10_000)


def reports(seed, events, sides, slant=0.0):
    """Each side's report of each event, side after side. The last column is a word of the first side's."""
    random = np.random.default_rng(seed)
    facts = np.tile(random.random((events, 400)) < 0.05, (sides, 1))
    words = facts * (random.random(facts.shape) < 0.8) + (random.random(facts.shape) < 0.01)
    return unit_sparse(csr_array(np.c_[words, slant * (np.arange(len(words)) < events)].astype(np.float32)))


@settings(max_examples=15)
@given(seeds)
def test_matches_are_the_reports_of_one_event_within_the_window(seed):
    sides, days = np.repeat([0, 1, 2], 12), np.tile(np.arange(12.0), 3)
    days[0], days[13] = 50, np.nan
    matches, events = match_events(reports(seed, 12, 3), days, sides, 3)
    assert {match[:2] for match in matches} == {(a, b) for a in range(1, 24) for b in range(a + 12, 36, 12)}
    assert events.tolist() == [0, *range(1, 12), *[12, *range(1, 12)] * 2]


def test_articles_without_a_mate_stay_alone():
    assert match_events(reports(0, 600, 1), np.full(600, np.nan), np.arange(600) % 2, 3)[0] == []


@settings(max_examples=10)
@given(seeds)
def test_the_svm_is_scikit_learn_s(seed):
    rows, labels = reports(seed, 20, 2, slant=2).toarray(), np.repeat([1.0, -1.0], 20)
    ours = rows.T @ svm_coefficients(rows @ rows.T, labels[:, None])[:, 0]
    assert ours == pytest.approx(LinearSVC(fit_intercept=False, tol=1e-6).fit(rows, labels).coef_[0], abs=0.01)


def test_the_break_even_point_shares_ties():
    scores = np.array([[4, 3, 2, 1], [4, 1, 3, 2], [0, 0, 0, 0], [1, 2, 3, 4]], dtype=float).T
    assert break_even(scores, np.array([[True, True, False, False]]).T).tolist() == [1, 0.5, 0.5, 0]


def test_a_slant_is_found_and_chance_is_not():
    first, second = np.arange(30), np.arange(30, 60)
    assert predict_source(reports(0, 30, 2, slant=1.5), first, second) == (1, 1 / 1001)
    chance = [predict_source(reports(seed, 30, 2), first, second).p for seed in range(12)]
    assert min(chance) > 0.01
    assert np.mean(chance) > 0.3


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=2, max_size=6))
def test_a_map_keeps_the_distances_that_a_plane_can_hold(points):
    assert pdist(on_a_plane(squareform(pdist(points)))) == pytest.approx(pdist(points), abs=1e-5)


def test_names_bylines_and_honorifics_go_and_the_story_stays():
    text = (
        "By Ada Byrne\n\nPORT AVERIL (Reuters) — Sen. Strand and Mr. Pike told Quayside that the {} tax hurts, "
        "the Varrow Isles Voice and Skelder News wrote.\n\nSign up for our letter.\n\nJo Lund contributed reporting."
    )
    texts = [text.format(number) for number in range(5)] + ["Strand told Parliament of Pike."] * 4
    names = own_names(texts, [0] * 5 + [1] * 4, ["viv.csv", "beacon"])
    assert names == ["Quayside", "Varrow Isles Voice", "beacon", "viv"]
    left = without(without_bylines(texts)[0], (any_of(names), *COMMON_GIVEAWAYS))
    assert " ".join(left.split()) == "Strand and Pike told that the 0 tax hurts, the and wrote."


def test_words_that_only_fill_out_a_name_are_told_from_other_names():
    text = (
        "Jonah T. Pike Jr. met Maren Strand (D-Vt.) of the Varrow League in New Averil, Calif., and Skelder. "
        "Pike told Strand that the League had left Skelder."
    )
    assert naming_words([text]) == {"Jonah", "Jr", "Maren", "Vt", "Calif"}


def articles(outlet, word, events):
    syllables = ["".join(letters) for letters in product("bdgkmp", "aou", "lnr", "aou", "tvz")]
    return [
        {
            "outlet": outlet,
            "date": str(date(2030, 1, 1) + timedelta(10 * event)),
            "text": f"The {word} saw the {' and the '.join(syllables[8 * event : 8 * event + 8])}, {outlet} wrote.",
        }
        for event in events
    ]


def test_sources_are_compared_and_their_matches_follow_the_graph(kb, docs, tmp_path):
    beacon = write_table(docs / "beacon.jsonl", articles("Beacon", "rebels", range(16)))
    lantern = write_table(docs / "lantern.jsonl", articles("Lantern", "patriots", range(2, 18)))
    kb.load(beacon, lantern, quick=True)
    found = kb.compare(picture=tmp_path / "maps.svg")
    [pair] = found.pairs
    assert (pair["events"], pair["break_even"], pair["differ"], pair["event_distance"]) == (14, 1, True, 0.222)
    assert [side["keywords"][0] for side in found.sides] == ["rebels", "patriots"]
    assert "Beacon" not in found.sides[0]["keywords"]
    assert "lantern.jsonl" in (tmp_path / "maps.svg").read_text()
    assert len(kb.query("same-event")) == 14

    before = contents(kb)
    assert kb.compare(until="2030-02").pairs[0]["differ"] is None
    assert contents(kb) == before
    assert not kb.compare(ignore=["rebels", "patriots"]).differ
    assert "Beacon" in kb.compare("BEACON", "lantern", by="Outlet", keep_names=True).sides[0]["keywords"]
    for names, by in ((["beacon.jsonl"], None), (["beacon", "torch"], "outlet"), ([], "paper")):
        with pytest.raises(UsageError):
            kb.compare(*names, by=by)

    write_table(lantern, articles("Lantern", "patriots", range(3, 18)))
    assert [(row["size"], row["stale"]) for row in kb.load(quick=True).status.learned] == [(13, True)]
    kb.remove(lantern)
    assert not kb.query("same-event")
    assert not (kb.location / "learned.json").exists()


def test_the_command_says_when_it_cannot_tell(example_kb):
    done = run_cli(example_kb, "compare", "energy", "wildlife", "--by", "topic", "--days", "90")
    assert done.stdout.startswith("energy and wildlife: too few documents to test")
