import json

import pytest

from kbuild import KnowledgeBase
from kbuild.errors import NameNotResolvedError, NotLearnedError, UsageError
from kbuild.records.reports import Changes
from tests.support import EXAMPLES, contents, run_cli, write_table
from tests.topics.corpus import SUBJECTS, stories


def load(kb, docs, rows, name="notes.jsonl"):
    kb.load(write_table(docs / name, rows), quick=True)


def about(kb, subject):
    words = set(SUBJECTS[subject].split())
    return next(row for row in kb.topics.show(depth=1)[1:] if row["keywords"][0] in words)


def test_edits_write_what_a_rebuild_would_and_outlive_loads_and_refits(host, kb, docs):
    load(kb, docs, rows := stories())
    with pytest.raises(NotLearnedError):
        kb.topics.show()
    assert [row["size"] for row in kb.learn.topics()] == [36, 12, 12, 12]
    learned = contents(kb)
    kb.topics.rename(about(kb, "baking")["key"].removeprefix("documents/"), "Bread")
    assert [row["number"] for row in kb.topics.suggest("bread", count=2)] == [1, 2]
    [accepted] = kb.topics.accept(2)
    assert accepted["parent"] == about(kb, "baking")["key"]
    kb.topics.assign("Bread", rows[0]["title"])
    assert kb.topics.outliers("Bread", limit=1)[0]["closest"] == about(kb, "sailing")["key"]
    assert kb.topics.merge(about(kb, "sailing")["id"], about(kb, "astronomy")["id"], name="Travel")[0]["size"] == 23
    kb.topics.move(accepted["id"], "Travel")
    kb.topics.delete(accepted["id"])

    edited = contents(kb)
    assert kb.load(quick=True).changes == Changes()
    host.run("MATCH (n) WHERE n:Topic OR n:Document DETACH DELETE n")
    kb.load(quick=True)
    assert contents(kb) == edited

    assert [kb.topics.undo().split()[0] for _ in range(6)] == ["delete", "move", "merge", "move", "accept", "rename"]
    assert contents(kb) == learned
    with pytest.raises(UsageError, match="nothing to undo"):
        kb.topics.undo()

    kb.topics.rename(about(kb, "baking")["id"], "Bread")
    load(kb, docs, stories(2, ["baking"], seed=1) + stories(12, ["chess"]), "more.jsonl")
    assert [row["stale"] for row in kb.status().learned] == [True]
    assert {row["name"]: row["size"] for row in kb.learn.topics()}["Bread"] == 14
    assert about(kb, "chess")["size"] == 12

    kb.remove(docs / "more.jsonl")
    stored = [path for path in kb.location.rglob("*") if path.is_file()]
    assert [path.name for path in stored if b"checkmate" in path.read_bytes() or b"gambit" in path.read_bytes()] == []
    assert len(kb.topics.show()) == 4


def test_names_are_made_of_concepts_and_follow_corrections(kb, docs):
    rows = stories(subjects=("sailing", "baking"))
    for row in rows[:12]:
        row["text"] = row["text"].replace("were there", "were cracked at the Varrow Boat Club")
    load(kb, docs, rows)
    kb.learn.topics()
    assert about(kb, "baking")["name"].split(", ")[0] in SUBJECTS["baking"].split()
    assert "Varrow Boat Club" in {row["name"].split(", ")[0] for row in kb.topics.show()}
    kb.curate.ignore("Varrow Boat Club")
    assert [row["name"] for row in kb.topics.show() if "Varrow" in row["name"] or "cracked" in row["name"]] == []
    assert [row["stale"] for row in kb.status().learned] == [False]


def test_teaching_resumes_and_population_follows_its_column(kb, docs, tmp_path):
    rows = stories()
    subjects = {row["title"]: row["kind"] for row in rows}
    load(kb, docs, [row if number % 3 == 0 else row | {"kind": ""} for number, row in enumerate(rows)])
    with pytest.raises(UsageError, match="No word"):
        kb.topics.teach("zeppelins")
    question = kb.topics.teach("comets")
    for _ in range(8):
        question = kb.topics.answer(subjects[question["name"]] == "astronomy")
    with KnowledgeBase(kb.location) as later:
        assert later.topics.teach() == question
        assert later.topics.finish("Astronomy")[0]["size"] == 12

    before = contents(kb)
    table = write_table(tmp_path / "examples.jsonl", [{"id": row["id"], "topic": f"A > {row['kind']}"} for row in rows])
    trial = kb.topics.populate(table, method="tree", dry_run=True)
    assert {rule["then"] for rule in trial.rules} == {"sailing", "baking", "astronomy"}
    assert contents(kb) == before

    found = kb.topics.populate(column="KIND", method="cotraining")
    assert found.quality == {"method": "cotraining", "examples": 12, "folds": 5, "accuracy": 1, "macro_f1": 1}
    assert {row["name"]: row["topic"].lower() for row in found.items} == subjects
    load(kb, docs, [stories(1, ["sailing"], seed=1)[0] | {"kind": "baking"}], "more.jsonl")
    assert {row["name"]: row["size"] for row in kb.topics.show()[1:]} == {"Astronomy": 12, "baking": 13, "sailing": 12}


def test_messages_and_correspondents_have_trees_of_their_own(kb):
    kb.load(EXAMPLES / "mail", quick=True)
    kb.learn.groups(of="people")
    for of, kind in (("messages", "message"), ("correspondents", "correspondent")):
        root, *topics = kb.learn.topics(of=of, count=2)
        assert [row["key"] for row in topics] == [f"{of}/1", f"{of}/2"]
        assert {row["kind"] for row in kb.topics.items(root["key"])} == {kind}
    assert {row["group"].split("/")[0] for row in kb.bridges("people/1", "people/2")} == {"people"}
    with pytest.raises(UsageError, match="different trees"):
        kb.topics.merge("messages/1", "correspondents/1")
    with pytest.raises(UsageError, match="no classes"):
        kb.learn.topics(of="classes")


def test_drill_show_and_related_know_the_topics(example_kb):
    page = example_kb.show("1")
    item = page.items[0]
    assert page.topic["keywords"]
    assert {"item", "concept"} <= {row["relation"] for row in example_kb.drill("down", "documents/1")}
    assert page.topic["id"] in {row["id"] for row in example_kb.drill("up", item["id"]) if row["relation"] == "topic"}
    assert "documents/2" in {row["detail"] for row in example_kb.drill("across", "documents/1")}
    concept = page.concepts[0]["id"]
    assert example_kb.show(concept).topics
    assert example_kb.related(concept, topic="documents/all") == example_kb.related(concept, source="examples")
    [selected] = example_kb.query("selection", {"topic": "documents/1"})
    assert len(selected["sequences"]) == page.topic["size"]
    assert example_kb.topics.show(of="classes")[0]["size"] > 5
    assert not {row["id"] for row in example_kb.topics.nearby("1")} & {row["id"] for row in page.items}
    assert 0 < example_kb.topics.similarities()[0]["similarity"] < 1
    with pytest.raises(NameNotResolvedError):
        example_kb.topics.items("no such topic")


def test_the_command_line_prints_the_tree(example_kb):
    rows = [json.loads(line) for line in run_cli(example_kb, "topics", "show", "--format", "jsonl").stdout.splitlines()]
    assert rows == example_kb.topics.show()
