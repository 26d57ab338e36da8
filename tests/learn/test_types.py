import itertools

import polars as pl
import pytest

from kbuild.drawing.blocks import write_blocks
from kbuild.errors import NameNotResolvedError, NotLearnedError, UsageError
from kbuild.pipeline.learn_types import told_apart
from kbuild.progress import SILENT
from kbuild.records.types import predicate_id
from tests.support import contents, facts_of, run_cli

COOKS = ("Ada", "Bram", "Cleo", "Dov", "Edda", "Finn")
DISHES = ("Ramen", "Dal", "Paella", "Gumbo", "Pho", "Tagine")
STALLS = ("Quay", "Arcade", "Depot", "Wharf", "Mews", "Yard")
MISSING = ("Ada", "cooks", "Ramen")
QUICKLY = {"chains": 2, "sweeps": 10}


def write_triples(path, triples):
    lines = [("subject", "predicate", "object"), *triples]
    path.write_text("".join("\t".join(line) + "\n" for line in lines), encoding="utf-8")
    return path


@pytest.fixture
def market(docs):
    triples = [*itertools.product(COOKS, ("cooks", "tastes"), DISHES), *itertools.product(STALLS, ["hires"], COOKS)]
    return write_triples(docs / "market.tsv", [triple for triple in triples if triple != MISSING])


def members(base, name):
    return {row["name"] for row in base.types(name)}


def test_predicates_that_the_facts_cannot_tell_apart_go_by_their_verbs():
    alike = [("have", "include", "come with"), ("own", "own half of"), ("buy", "agree to acquire"), ("be used for",)]
    predicates = [*itertools.chain(*alike), *(f"verb{number}" for number in range(12))]
    ids, facts = list(map(predicate_id, predicates)), pl.DataFrame({"predicate": predicates})
    assert told_apart([ids], facts, SILENT)[:4] == [list(map(predicate_id, group)) for group in alike]
    assert told_apart([ids[:10], ids[10:]], facts, SILENT) == [ids[:10], ids[10:]]


def test_a_table_gives_types_groups_and_predictions_that_are_not_stored(kb, market, docs):
    kb.load(write_triples(docs / "other.tsv", [("Zed", "paints", "Harbour")]))
    for question in (kb.types, lambda: kb.facts(like="cooks"), lambda: kb.match(subject="Zed", predicate="paints")):
        with pytest.raises(NotLearnedError):
            question()

    rows = kb.learn.types(market, unobserved=[("ada", "Cooks", "Ramen")], **QUICKLY)
    assert [row["predicates"] for row in rows] == [None, None, None, ["tastes", "cooks"], ["hires"]]
    assert [members(kb, name) for name in ("types/1", "Dal", "quay")] == [{*COOKS}, {*DISHES}, {*STALLS}]
    assert {predicate for _, predicate, _ in facts_of(kb, like="Cooks")} == {"cooks", "tastes"}
    assert len(kb.facts(like="relations/2", statements=True, limit=100)) == 36
    assert [(row["predicate"], row["facts"]) for row in kb.query("blocks")] == [("tastes", 71), ("hires", 36)]

    whole = dict(zip(("subject", "predicate", "object"), MISSING, strict=True))
    for part in whole:
        best = kb.match(**{**whole, part: None})[0]
        assert best == {**whole, "probability": pytest.approx(1, abs=0.2), "status": "prediction"}
    scored = kb.match(triples=[MISSING, ("Dal", "cooks", "Ada"), ("Nobody", "cooks", "Dal")])
    assert [row["probability"] for row in scored] == [best["probability"], 0, None]
    assert MISSING not in facts_of(kb)
    with pytest.raises(UsageError, match="had no fact"):
        kb.match(subject="Zed", predicate="cooks")
    with pytest.raises(NameNotResolvedError) as raised:
        kb.facts(like="cook")
    assert raised.value.suggestions == ["cooks"]


def test_types_follow_the_facts_through_later_loads(kb, host, market, docs):
    kb.load(docs)
    kb.learn.types(**QUICKLY)
    lines = market.read_text().splitlines()[1:]
    write_triples(
        market, [*(line.split("\t") for line in lines if "Pho" not in line and "tastes" not in line), MISSING]
    )
    kb.load()
    assert [(row["result"], row["stale"]) for row in kb.status().learned] == [("types", True)]
    assert members(kb, "Dal") == {*DISHES} - {"Pho"}
    assert kb.match(subject="Ada", predicate="cooks") == []  # one is a fact by now, and the other is gone
    updated = contents(kb)
    host.run("MATCH (n) DETACH DELETE n")
    kb.load()
    assert contents(kb) == updated
    kb.remove(docs)
    assert not (kb.location / "learned.json").exists()


def test_one_fact_is_enough(kb, docs):
    rows = kb.learn.types(write_triples(docs / "one.tsv", [MISSING]), **QUICKLY)
    assert rows[-1]["predicates"] == ["cooks"]
    assert kb.match(subject="Ada", predicate="cooks") == []


@pytest.mark.parametrize("options", [{"world": "flat"}, {"chains": 0}, {"sweeps": 0}, {"picture": "blocks.doc"}])
def test_wrong_options_are_refused_before_any_work(example_kb, options):
    with pytest.raises(UsageError):
        example_kb.learn.types(**options)


def test_the_types_of_texts_mix_no_kinds_and_the_command_marks_predictions(example_kb):
    kinds = example_kb.query(cypher="MATCH (c)-[:HAS_TYPE]->(t) RETURN t.key, count(DISTINCT c.kind) AS kinds")
    assert {row["kinds"] for row in kinds} == {1}
    assert "Brightwater Energy" in members(example_kb, "Tern Ferries")
    printed = run_cli(example_kb, "match", "--subject", "Tern Ferries", "--predicate", "buy", "--format", "csv").stdout
    assert [line.rpartition(",")[2] for line in printed.splitlines()] == ["status", *["prediction"] * 10]


def test_the_picture_keeps_text_as_text_and_overwrites_only_itself(example_kb, tmp_path):
    picture, own = tmp_path / "blocks.png", tmp_path / "own.png"
    write_blocks([{"key": "types/1", "name": r"$\nothing{$"}], [{"key": "relations/1", "name": "a $^$"}], [], picture)
    first = picture.read_bytes()
    example_kb.types(picture=picture)
    assert picture.read_bytes().startswith(b"\x89PNG")
    assert picture.read_bytes() != first
    own.write_bytes(b"a photograph")
    with pytest.raises(UsageError, match="is no block matrix"):
        example_kb.types(picture=own)
