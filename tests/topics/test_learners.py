import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.metrics import adjusted_rand_score

from kbuild.errors import UnusableFileError
from kbuild.learn.active import believe
from kbuild.learn.classifiers import Views, classify, folds, rules, widened
from kbuild.learn.topic_tree import divide, grow
from kbuild.read.examples import read_examples
from kbuild.records.ontology import CLASSIFIERS, TOPIC_METHODS
from kbuild.records.topics import unrepeated
from tests.topics.corpus import SUBJECTS, matrix, stories, subjects_of


@pytest.fixture(scope="module")
def notes():
    return matrix(stories(40, SUBJECTS))


@pytest.fixture(scope="module")
def truth(notes):
    return np.unique(subjects_of(notes), return_inverse=True)[1]


def test_words_are_counted_without_case_plurals_stop_words_or_addresses():
    found = matrix(
        [{"text": "The FERRIES and the ferry’s crew: https://ferry.example/x"}, {"text": "Acme's 4th ferry 渡轮码头"}]
    )
    assert set(found.features["name"]) == {"ferry", "crew", "Acme", "渡轮", "轮码", "码头"}
    assert found.vectorise(["ferries", "unknown"]).tfidf.sum(axis=1).tolist() == [1, 0]


def test_a_word_is_spelt_as_careful_writers_do():
    texts = ["Probe the QuAD and GPS.", "Probe the quad or GPS!", "Probe a gps", "the probe", "PROBE GPS"]
    assert set(matrix([{"text": text} for text in texts]).features["name"]) == {"probe", "QuAD", "GPS"}


def test_a_name_says_nothing_twice():
    phrases = [
        "oil price",
        "Japan",
        "price",
        "Japanese bank",
        "Bank of Varrow",
        "Isle of Fenn",
        "B210",
        "B200",
        "B210+",
    ]
    assert unrepeated(phrases) == ["oil price", "Japan", "Bank of Varrow", "Isle of Fenn", "B210", "B200"]


def test_new_text_is_vectorised_as_the_items_were():
    rows = stories()
    found = matrix(rows)
    again = found.vectorise([f"{row['title']} {row['title']} {row['text']}" for row in rows])
    order = [found.items["key"].index_of(row["id"]) for row in rows]
    assert np.allclose(again.dense, found.dense[order], atol=1e-5)


def test_the_order_of_the_items_does_not_matter():
    one, other = matrix(stories()), matrix(stories()[::-1])
    assert (one.fingerprint, one.dense.tolist()) == (other.fingerprint, other.dense.tolist())


@pytest.mark.parametrize("method", TOPIC_METHODS)
def test_every_method_finds_the_subjects_and_their_number(notes, truth, method):
    assert adjusted_rand_score(truth, divide(notes.vectors, None, method)) == 1


@pytest.mark.parametrize("each", [3, 5, 12])
@pytest.mark.parametrize("count", [2, 4])
def test_a_small_collection_is_not_divided_further_than_its_subjects(each, count):
    small = matrix(stories(each, list(SUBJECTS)[:count], seed=each))
    assert adjusted_rand_score(subjects_of(small), divide(small.vectors)) == 1


def test_items_outside_the_sample_are_classified(notes, truth):
    assert adjusted_rand_score(truth, divide(notes.vectors, 4, sample=60)) == 1


def test_both_kinds_of_keyword_are_the_subjects_own(notes, truth):
    inside, outside = np.flatnonzero(truth == 1), np.flatnonzero(truth != 1)
    assert {*notes.keywords(inside), *notes.distinctive(inside, outside)} <= {*SUBJECTS["baking"].split()}


@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from(["oak", "elm", "ash", "the", "7"]), max_size=3), max_size=9), st.data())
def test_any_tiny_collection_gives_a_tree_of_disjoint_parts(texts, data):
    found = matrix([{"text": " ".join(words) + "." * number} for number, words in enumerate(texts)])

    def check(branch):
        held = [row for part in branch.branches for row in part.rows]
        assert len(branch.branches) != 1
        assert len(held) == len(set(held) & set(branch.rows))
        for part in branch.branches:
            assert len(part.rows)
            check(part)

    check(grow(found.vectors, data.draw(st.none() | st.integers(2, 12)), 2))


@pytest.mark.parametrize("method", CLASSIFIERS)
def test_every_classifier_learns_from_examples(notes, truth, method):
    examples = np.concatenate([np.flatnonzero(truth == label)[: 25 if method == "tree" else 4] for label in range(4)])
    links = csr_array(np.eye(8, dtype=np.float32)[2 * truth + np.arange(len(truth)) % 2])
    wanted = np.setdiff1d(np.arange(len(truth)), examples)
    found = classify(method, Views(notes.tfidf, widened(notes.vectors), links), examples, truth[examples], wanted)
    assert (found == truth[wanted]).mean() > 0.8


def test_unlabelled_items_teach_em_the_words_that_the_examples_lack():
    sparse = matrix(stories(60, SUBJECTS, own=3))
    truth = np.unique(subjects_of(sparse), return_inverse=True)[1]
    examples = np.concatenate([np.flatnonzero(truth == label)[:2] for label in range(4)])
    views, everyone = Views(sparse.tfidf, widened(sparse.vectors)), np.arange(len(truth))
    em, bayes = ((classify(m, views, examples, truth[examples], everyone) == truth).mean() for m in ("em", "bayes"))
    assert em > bayes + 0.1


def test_the_first_rule_that_fits_decides_as_the_tree_does(notes, truth):
    examples, everyone = np.arange(80), np.arange(len(truth))
    listed = rules(notes.tfidf, examples, truth[examples])
    by_rule = [next(rule.label for rule in listed if row[rule.features].all()) for row in notes.tfidf.toarray()]
    assert by_rule == classify("tree", Views(notes.tfidf, notes.tfidf), examples, truth[examples], everyone).tolist()


@given(st.lists(st.integers(0, 4), min_size=1, max_size=30))
def test_cross_validation_tests_each_example_once_and_always_leaves_every_label(drawn):
    labels = np.array(drawn)
    held_out = [fold.tolist() for fold in folds(labels)]
    assert sorted(row for fold in held_out for row in fold) == [n for n, x in enumerate(drawn) if drawn.count(x) > 1]
    assert all(set(np.delete(labels, fold)) == set(drawn) for fold in held_out)


def test_a_few_answers_teach_a_topic_and_nothing_is_asked_twice(notes, truth):
    answers, rows, description = {}, np.arange(len(truth)), notes.vectorise(["comet"])
    for _ in range(15):
        question = believe(notes.vectors, rows, description, answers).question
        assert question not in answers
        answers[question] = bool(truth[question] == 0)
    assert believe(notes.vectors, rows, description, answers).members.tolist() == np.flatnonzero(truth == 0).tolist()


@pytest.mark.parametrize(
    "table",
    ["item,topic\na,Ships\nb,\n", "My labels\n\nLabel;Title\r\nShips;a\r\n", '[{"id": "a", "category": "Ships"}]'],
)
def test_examples_are_read_as_people_save_them(tmp_path, table):
    (tmp_path / "examples").write_text(table, encoding="utf-8-sig")
    assert read_examples(tmp_path / "examples") == [("a", "Ships")]


def test_examples_need_their_columns(tmp_path):
    (tmp_path / "examples.csv").write_text("a,Ships\n")
    with pytest.raises(UnusableFileError, match="columns item and topic"):
        read_examples(tmp_path / "examples.csv")
