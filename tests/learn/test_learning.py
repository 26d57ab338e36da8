import itertools
import json
import shutil

import pytest

from kbuild.errors import UsageError
from tests.support import contents, run_cli

KITCHEN = ("Ada Byrne", "Omar Haddad", "Lena Voss", "Ravi Menon")
GARAGE = ("Iris Kwan", "Tom Okafor", "Mia Strand")
CLASSES = {
    "Oven": "Dough dough; Loaf bakeLoaf() { return null; }",
    "Dough": "Loaf kneadLoaf(Oven oven) { return null; }",
    "Loaf": "Dough dough; void bakeDough() {}",
    "Bicycle": "Wheel wheel; Spoke tightenSpoke() { return null; }",
    "Wheel": "Spoke spoke; void tightenSpoke(Bicycle bicycle) {}",
    "Spoke": "Wheel wheel; void turnWheel() {}",
}


def write_mail(path, letters):
    def address(name):
        return f"{name} <{name.lower().replace(' ', '.')}@mill.example>"

    path.write_text(
        "".join(
            f"From x Mon Mar  4 10:00:00 2024\nFrom: {address(author)}\nTo: {address(reader)}\n"
            f"Date: Mon, 4 Mar 2024 10:00:00 +0000\nMessage-ID: <{path.stem}{number}@mill.example>\n"
            f"Subject: Note {number}\n\n{text}\n\n"
            for number, (author, reader, text) in enumerate(letters)
        )
    )
    return path


def team(names, subject):
    pairs = [*itertools.combinations(names, 2), *((name, names[0]) for name in names[1:])]
    return [(*pair, f"We have to check the {subject} on day {day}.") for day, pair in enumerate(pairs)]


@pytest.fixture
def office(kb, docs):
    alerts = [("noreply", name, "Your mailbox is nearly full.") for name in KITCHEN + GARAGE]
    write_mail(docs / "kitchen.mbox", team(KITCHEN, "bread oven"))
    write_mail(docs / "garage.mbox", [*team(GARAGE, "brake cable"), *alerts, ("Mia Strand", "Ravi Menon", "Lunch?")])
    kb.load(docs / "kitchen.mbox", docs / "garage.mbox", quick=True)
    return kb


def members(kb, group):
    return {row["name"] for row in kb.query("members", group=group)}


def stale(kb):
    return [row["stale"] for row in kb.status().learned]


def test_groups_are_named_and_can_be_browsed(office):
    root, kitchen, garage = office.learn.groups()
    assert (root["key"], root["size"], kitchen["parent"]) == ("people/all", 7, "people/all")
    assert (members(office, "people/1"), members(office, garage["name"])) == (set(KITCHEN), set(GARAGE))
    assert kitchen["name"].startswith("Ada Byrne, ")
    assert "bread oven" in kitchen["name"]
    assert "brake cable" in garage["keywords"]
    assert not set(kitchen["distinctive"]) & set(garage["distinctive"])

    assert [row["detail"] for row in office.drill("down", "people/all")] == ["people/1", "people/2"]
    assert office.drill("down", "People/2")[0]["name"] == "Iris Kwan"
    above = office.drill("up", "Tom Okafor")
    assert [row["detail"] for row in above if row["relation"] == "group"] == ["people/2", "people/all"]
    assert {row["name"] for row in office.bridges("people/1", "Iris Kwan")} == {"Mia Strand", "Ravi Menon"}
    for first, second, cause in (("people/all", "people/1", "one group"), ("bread oven", "people/1", "is in none")):
        with pytest.raises(UsageError, match=cause):
            office.bridges(first, second)


def test_groups_outlive_a_rebuild_and_take_in_newcomers(office, docs, host):
    office.learn.groups()
    learned = contents(office)
    host.run("MATCH (n) WHERE NOT n:KnowledgeBase DETACH DELETE n")
    shutil.rmtree(office.location / "cache")
    office.load(quick=True)
    assert contents(office) == learned

    (docs / "note.txt").write_text("The mill stands by the river.")
    office.load(docs / "note.txt", quick=True)
    assert stale(office) == [False]
    letters = [("Eva Lund", "Iris Kwan", "Hello there."), ("Kai Berg", "Eva Lund", "Welcome to the mill.")]
    office.load(write_mail(docs / "new.mbox", letters), quick=True)
    assert members(office, office.query("group-of", node="Iris Kwan")[0]["id"]) == {*GARAGE, "Eva Lund", "Kai Berg"}
    assert stale(office) == [True]
    assert "groups of people are stale" in run_cli(office, "status").stderr
    office.learn.groups()
    assert stale(office) == [False]
    assert "Eva Lund" in members(office, "people/all")


def test_removing_a_source_leaves_no_trace_of_its_people(office, docs):
    office.learn.groups()
    gone = [row["id"] for row in office.query("members", group="people/2")]
    office.remove("garage.mbox")
    left = str(contents(office)) + (office.location / "learned.json").read_text()
    assert [trace for trace in (*GARAGE, "brake cable", *gone) if trace in left] == []
    assert (members(office, "people/all"), stale(office)) == (set(KITCHEN), [True])
    office.remove("kitchen.mbox")
    assert contents(office) == []
    assert not (office.location / "learned.json").exists()


def test_the_command_prints_the_tree_of_a_table_of_links(kb, docs):
    rows = [f"{a},{b},5" for group in ("abcd", "xyz") for a, b in itertools.combinations(group, 2)]
    (docs / "links.csv").write_text("\n".join(["source,target,weight", *rows, "a,b,9", "a,c,9", "d,z,1", "q,q,1"]))
    kb.load(docs)
    lines = run_cli(kb, "learn", "groups").stdout.splitlines()
    assert [line[:17] for line in lines[:2]] == ["items/all (7)  Al", "  items/1 (4)  a,"]
    printed = run_cli(kb, "learn", "groups", "--method", "neighbourhood", "-k", "2", "--format", "jsonl").stdout
    assert [json.loads(line)["size"] for line in printed.splitlines()] == [7, 4, 3]
    assert [row["detail"] for row in kb.drill("up", "x")] == ["items/2", "items/all"]


def test_a_refusal_names_its_cause_and_leaves_the_graph_complete(kb, docs):
    (docs / "note.txt").write_text("The mill stands by the river.")
    kb.load(docs, quick=True)
    for options, cause in (
        ({}, "no linked people, items or code"),
        ({"of": "cats"}, "Give one of"),
        ({"method": "best"}, "The methods are"),
        ({"count": 3}, "Add --method"),
        ({"method": "neighbourhood", "depth": 0}, "depth cannot"),
        ({"method": "neighbourhood", "count": 0}, "count cannot"),
    ):
        with pytest.raises(UsageError, match=cause):
            kb.learn.groups(**options)
    assert kb.status().complete
    (kb.location / "learned.json").write_text("{")
    with pytest.raises(UsageError, match="is damaged"):
        kb.load()


def test_code_falls_into_components_whatever_its_packages(kb, docs):
    for name, body in CLASSES.items():
        (docs / f"{name}.java").write_text(f"package shop;\nclass {name} {{ {body} }}\n")
    kb.load(docs)
    found = {frozenset(row["central"]) for row in kb.learn.groups(of="code")[1:]}
    assert found == {frozenset(("Oven", "Dough", "Loaf")), frozenset(("Bicycle", "Wheel", "Spoke"))}
    assert [row["detail"] for row in kb.drill("up", "shop.Oven") if row["relation"] == "group"][-1] == "code/all"
