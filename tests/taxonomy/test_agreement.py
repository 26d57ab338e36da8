import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from sklearn.metrics import cohen_kappa_score

from kbuild import KnowledgeBase
from kbuild.errors import UnusableFileError, UsageError
from kbuild.learn.taxonomy.agreement import cohens_kappa, multi_pi, precision_recall_f1
from kbuild.read.pairs import read_pairs
from kbuild.records.taxonomy import Example

# How many of 404 pairs got each three answers: one way to fill the paper's three contingency tables.
ANSWERS = {"111": 35, "110": 5, "101": 30, "100": 5, "011": 18, "010": 14, "001": 36, "000": 261}


@pytest.fixture
def agreement(tmp_path):
    return KnowledgeBase(tmp_path / "none").taxonomy.agreement


def written(path, text, encoding="utf-8"):
    path.write_text(text, encoding=encoding)
    return path


def test_the_papers_kappas(agreement, tmp_path):
    items = [answers for answers, count in ANSWERS.items() for _ in range(count)]
    files = [
        written(
            tmp_path / f"{judge}.csv",
            "hyponym,hypernym,label\n" + "".join(f"a{at},b,{item[judge]}\n" for at, item in enumerate(items)),
        )
        for judge in range(3)
    ]
    *pairwise, together = agreement(*files)
    assert [(row["observed"], row["expected"], row["kappa"]) for row in pairwise] == [
        (0.8341584, 0.7023086, 0.4429077),
        (0.8415842, 0.6291663, 0.5728117),
        (0.7896040, 0.6322174, 0.4279336),
    ]
    # The paper prints 0.48577, having divided its 332 agreements by 403.
    figures = [together[name] for name in ("pairs", "observed", "expected", "multi_pi")]
    assert figures == pytest.approx([404, 332 / 404, 0.65739, 0.47982], abs=1e-5)


@pytest.mark.parametrize(
    ("right", "true", "printed"),
    [
        (27, 75, (0.184932, 0.36, 0.244344)),
        (22, 72, (0.150685, 0.305556, 0.201836)),
        (56, 119, (0.383562, 0.470588, 0.422642)),
        (37, 75, (0.253425, 0.493333, 0.334842)),
        (31, 72, (0.212329, 0.4305556, 0.284404)),
        (52, 119, (0.356164, 0.4369748, 0.392453)),
    ],
)
def test_the_papers_precision_and_recall(right, true, printed):
    found = [at < 146 for at in range(404)]
    truth = [146 - right <= at < 146 - right + true for at in range(404)]
    assert precision_recall_f1(found, truth) == pytest.approx(printed, abs=2e-6)


@given(st.lists(st.tuples(st.booleans(), st.booleans()), max_size=30))
def test_kappa_is_scikit_learns_and_never_below_pi(items):
    first, second = zip(*items, (True, False), strict=True)
    kappa = cohens_kappa(first, second).beyond_chance
    assert kappa == pytest.approx(cohen_kappa_score(first, second))
    assert kappa >= multi_pi([first, second]).beyond_chance - 1e-9


def test_the_learner_is_scored_on_the_labelled_rows(agreement, tmp_path):
    rows = "a,x,1,0.9\nb,x,0,0.85\nc,x,1,0.3\nd,x,1,0.1\ne,x,,0.99\n"
    file = written(tmp_path / "labels.csv", "hyponym,hypernym,label,probability\n" + rows)
    (row,) = agreement(file)
    assert (row["judge"], row["pairs"], row["precision"], row["f1"]) == ("kbuild", 4, 0.5, 0.4)
    assert agreement(file, min_probability=0)[0]["recall"] == 1


def test_files_that_cannot_be_compared(agreement, tmp_path):
    one, other = (written(tmp_path / f"{name}.csv", f"hyponym,hypernym,label\n{name},x,1\n") for name in "ab")
    assert agreement(one, one)[0]["kappa"] is None
    with pytest.raises(UsageError, match="nothing to compare"):
        agreement(one)
    with pytest.raises(UsageError, match="No pair has a label in each"):
        agreement(one, other)
    with pytest.raises(UsageError, match="has no labels"):
        agreement(one, written(other, "hyponym,hypernym,label\na,x,\n"))


PAIRS = [Example("crème", "food", True), Example("oil", "food", False), Example("tea", "food")]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("hyponym,hypernym,label\ncrème,food,1\noil,food,0\ntea,food,\n", "utf-8-sig"),
        ("My labels\n\nLabel;Parent;Child\r\nYes;food;crème\r\n;;\r\nNO;food; oil\r\n?;food;tea\r\n", "cp1252"),
        ("narrower\tbroader\tlabel\ncrème\tfood\tTRUE\noil\tfood\t0.0\ntea\tfood\nfood\t\t\n", "utf-16"),
    ],
)
def test_a_table_as_people_save_it(tmp_path, text, encoding):
    assert read_pairs(written(tmp_path / "pairs.txt", text, encoding)).examples == PAIRS


def test_a_workbook(tmp_path):
    book = Workbook()
    for row in [("Hyponym", "Hypernym", "Label"), ("crème", "food", 1), ("oil", "food", 0), ("tea", "food")]:
        book.active.append(row)
    book.save(tmp_path / "pairs.xlsx")
    assert read_pairs(tmp_path / "pairs.xlsx").examples == PAIRS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("PK\x03\x04 cut short", "damaged"),
        ("a,b\nc,d\n", "no columns hyponym and hypernym"),
        ("hyponym,hypernym\n", "no pairs"),
        ("hyponym,hypernym,label\na,b,maybe\n", "Row 2 has the label 'maybe'"),
        ("hyponym,hypernym,label\na,b,1\nA,b,0\n", "Row 3 .* opposite label"),
        ("hyponym,hypernym,probability\na,b,7\n", "Row 2 has the probability"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(UnusableFileError, match=f"bad.csv: .*{cause}"):
        read_pairs(written(tmp_path / "bad.csv", text))
