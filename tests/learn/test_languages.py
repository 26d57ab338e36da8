import csv
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import eigh
from scipy.sparse import csr_array

from kbuild.errors import KbuildError, NotLearnedError
from kbuild.learn.languages.correlation import canonical_directions
from kbuild.learn.languages.lexicon import lexicon_of
from kbuild.learn.languages.space import learn_space
from kbuild.pipeline.languages import aligned_texts
from kbuild.progress import SILENT
from tests.support import write_table

SUBJECTS = {
    "sea": "ferry Fähre bateau, harbour Hafen port, captain Kapitän capitaine, storm Sturm tempête, "
    "island Insel île, wave Welle vague, anchor Anker ancre, crew Mannschaft équipage",
    "farm": "sheep Schaf mouton, meadow Wiese prairie, farmer Bauer fermier, harvest Ernte récolte, "
    "barn Scheune grange, wool Wolle laine, fence Zaun clôture, tractor Traktor tracteur",
}
WORDS = {subject: [entry.split() for entry in entries.split(", ")] for subject, entries in SUBJECTS.items()}
FRAMES = {
    "en": "The {} and the {} are with the {} and the {}.",
    "de": "Die {} und die {} sind nicht mit der {} und der {}.",
    "fr": "Les {} et les {} sont dans une {} et une {}.",
}


def said(words, language):
    return FRAMES[language].format(*(word[list(FRAMES).index(language)] for word in words))


def translations(count=300):
    chance = random.Random(1)
    chosen = [chance.sample(WORDS["sea"] + WORDS["farm"], 4) for _ in range(count)]
    return {language: [said(words, language) for words in chosen] for language in FRAMES}


def write_csv(path, columns, *, above=(), encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows([*above, list(columns), *zip(*columns.values(), strict=True)])
    return path


@settings(max_examples=15)
@given(st.integers(0, 1000), st.integers(2, 4))
def test_the_directions_solve_the_generalised_eigenproblem(seed, count):
    chance = np.random.default_rng(seed)
    shared = chance.normal(size=(200, 2))
    views = [(shared @ chance.normal(size=(2, 6)) + chance.normal(size=(200, 6)) + 3) / 4 for _ in range(count)]
    found = canonical_directions([csr_array(view, dtype=np.float32) for view in views], 6, 1.0)
    scatter = np.cov(np.hstack(views).T) * 199
    within = scatter * np.kron(np.eye(count), np.ones((6, 6)))
    exact = eigh((scatter - within) / (count - 1), within + np.eye(6 * count), eigvals_only=True)
    assert found.correlations[:2] == pytest.approx(exact[::-1][:2], abs=0.02)


def test_each_word_finds_its_translation_and_a_second_fit_is_the_same():
    lexicon = lexicon_of(learn_space(translations()), "en")
    for english, german, french in WORDS["sea"] + WORDS["farm"]:
        assert lexicon.words["de"][german.lower()] == lexicon.words["fr"][french] == english
    assert lexicon == lexicon_of(learn_space(translations()), "en")


def test_aligned_texts_read_alike_however_they_were_saved(tmp_path):
    texts = translations(40)
    named = {"No": range(40), "Kind": ["a harbour report"] * 40, "English": texts["en"], "Deutsch": texts["de"]}
    for language, lines in texts.items():
        (tmp_path / f"corpus.{language}").write_text("\r\n".join(lines) + "\r\n", encoding="utf-16")
    for paths in (
        [write_csv(tmp_path / "a.csv", {language.upper(): lines for language, lines in texts.items()})],
        [
            write_csv(
                tmp_path / "b.csv", named | {"FR": texts["fr"]}, above=[["Ours"], []], delimiter=";", encoding="cp1252"
            )
        ],
        [write_table(tmp_path / "c.jsonl", [{"id": f"t{n}"} | {k: v[n] for k, v in texts.items()} for n in range(40)])],
        [tmp_path / f"corpus.{language}" for language in texts],
    ):
        assert aligned_texts(paths, SILENT) == texts


def test_texts_that_cannot_be_aligned_are_refused_with_the_cause(tmp_path):
    texts = translations(40)
    (tmp_path / "a.en").write_text("\n".join(texts["en"]))
    (tmp_path / "a.de").write_text("\n".join(texts["de"][1:]))
    for paths, cause in (
        ([tmp_path / "a.en", tmp_path / "a.de"], "a.en 40, a.de 39"),
        ([tmp_path / "a.en"], "fewer than two columns"),
        ([tmp_path / "none.csv"], "No such file"),
        ([write_csv(tmp_path / "few.csv", translations(5))], "Only 5 texts"),
        ([write_csv(tmp_path / "one.csv", {"old": texts["en"], "new": texts["en"]})], "Two columns"),
    ):
        with pytest.raises(KbuildError, match=cause):
            aligned_texts(paths, SILENT)


def test_search_topics_and_classification_cross_languages(kb, docs, tmp_path):
    chance = random.Random(2)
    rows = [
        {
            "id": f"{subject}-{language}-{number}",
            "text": " ".join(said(chance.sample(WORDS[subject], 4), language) for _ in range(2)),
        }
        for subject in WORDS
        for language, count in (("en", 8), ("de", 6), ("fr", 6))
        for number in range(count)
    ]
    table = write_table(docs / "t.jsonl", [row | {"id": str(n), "title": "x"} for n, row in enumerate(rows)])
    status = kb.load(table).status
    assert status.counts["documents"] == len(rows)
    assert "Fähre" in {row["name"] for row in kb.related("Hafen", limit=20)}

    def kinds(found, column="key"):
        return {tuple(rows[int(row[column])]["id"].split("-")[:2]) for row in found}

    sea = {("sea", language) for language in FRAMES}
    with pytest.raises(NotLearnedError):
        kb.languages.show()
    assert kinds(kb.search("harbour", limit=50).hits) == {("sea", "en")}

    dimensions = kb.learn.languages(write_csv(tmp_path / "aligned.csv", translations()))
    assert dimensions.columns == ["dimension", "correlation", "en", "de", "fr"]
    assert kb.languages.words("Hafen") == [{"word": "hafen", "language": "de", "counterparts": ["harbour"]}]
    english, german = (
        kb.languages.vectors([said(words[:4], name) for words in WORDS.values()], name) for name in ("en", "de")
    )
    assert (english @ german.T).argmax(axis=1).tolist() == [0, 1]
    for text in ("harbour", "Hafen", "la tempête"):
        assert kinds(kb.search(text, limit=50).hits) == sea
    assert kinds(kb.search(like="0", limit=19).hits) == sea

    keys = {row["id"]: row["key"] for row in kb.query(cypher="MATCH (d:Document) RETURN d.id AS id, d.key AS key")}

    def members(topic):
        return kinds({"key": keys[row["id"]]} for row in kb.topics.items(topic, limit=99))

    assert sea in [members(topic["id"]) for topic in kb.learn.topics(count=2, depth=1)[1:]]
    kb.topics.populate({"0": "Sea", "1": "Sea", "20": "Farm", "21": "Farm"})
    assert members("Sea") == sea
