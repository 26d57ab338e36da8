import pytest

from kbuild.errors import NameNotResolvedError, NotLearnedError, UsageError
from tests.support import contents, run_cli, write_stories

STORIES = (
    "The harbour has an electric ferry and a diesel ferry. The ferry carries a tractor. The vessel is old.",
    "Zorbite is a volcanic mineral. Miners dig for volcanic minerals such as zorbite. The mineral is deep.",
    "The farm keeps sheep. Puffins and other seabirds nest near the farm.",
)
VOCABULARY = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix : <http://example.org/> .
:ferry skos:prefLabel "ferry" ; skos:broader :electric .
:electric skos:prefLabel "electric ferry" .
:puffin skos:prefLabel "puffin" ; skos:broader :seabird .
:seabird skos:prefLabel "seabird" .
"""


def links(base):
    return {(row["hyponym"], row["hypernym"]): row for row in base.taxonomy.links(limit=1000)}


def drilled(base, direction, name):
    relation = {"up": "broader", "down": "narrower", "across": "sibling"}[direction]
    return {row["name"] for row in base.drill(direction, name) if row["relation"] == relation}


def test_links_are_learned_corrected_and_kept(kb, docs):
    kb.load(write_stories(docs, STORIES))
    with pytest.raises(NotLearnedError):
        kb.taxonomy.links()
    assert kb.learn.taxonomy()[0]["name"] == "ferry"
    found = links(kb)
    assert found.keys() >= {("zorbite", "volcanic mineral"), ("volcanic mineral", "mineral"), ("puffin", "seabird")}
    assert ("zorbite", "mineral") not in found
    assert (
        found["zorbite", "volcanic mineral"]["evidence"][0]
        == "pattern: Miners dig for volcanic minerals such as zorbite."
    )
    assert drilled(kb, "up", "puffin") == {"seabird"}
    assert drilled(kb, "down", "volcanic mineral") == {"zorbite"}
    assert drilled(kb, "across", "diesel ferry") == {"electric ferry"}

    kb.taxonomy.reject("Diesel Ferry", "ferry")
    kb.taxonomy.accept("tractor", "vessel")
    assert drilled(kb, "down", "ferry") == {"electric ferry"}
    assert links(kb)["tractor", "vessel"]["probability"] == 1
    with pytest.raises(NameNotResolvedError):
        kb.taxonomy.accept("submarine", "vessel")
    with pytest.raises(UsageError, match="one concept"):
        kb.taxonomy.accept("ferry", "FERRY")

    before = contents(kb)
    (kb.location / "learned.json").unlink()
    kb.learn.taxonomy()
    assert contents(kb) == before

    (docs / "story1.txt").write_text("The zorbite lies beside a volcanic mineral.", encoding="utf-8")
    kb.curate.undo("diesel ferry", "ferry")
    assert ("diesel ferry", "ferry") in links(kb)
    assert ("zorbite", "volcanic mineral") not in links(kb)
    assert "Miners" not in "".join(contents(kb))
    assert [row["stale"] for row in kb.status().learned] == [True]


def test_the_users_own_taxonomy_and_vocabulary_come_first(kb, docs, tmp_path):
    (docs / "words.ttl").write_text(VOCABULARY, encoding="utf-8")
    kb.load(write_stories(docs, STORIES))
    own = tmp_path / "own.csv"
    own.write_text("child,parent\ntractor,land vehicle\nland vehicle,vessel\n", encoding="utf-8")
    kb.learn.taxonomy(train=own)
    found = links(kb)
    assert ("ferry", "electric ferry") in found
    assert ("electric ferry", "ferry") not in found
    assert found["puffin", "seabird"]["evidence"][0].startswith("vocabulary")
    assert found["tractor", "vessel"]["evidence"] == ["example: in the table that you trained on"]
    kb.learn.taxonomy(train="")
    assert ("tractor", "vessel") not in links(kb)


def test_candidates_go_out_and_come_back_labelled(kb, docs, tmp_path):
    kb.load(write_stories(docs, STORIES))
    exported = run_cli(kb, "taxonomy", "candidates", "--format", "tsv").stdout
    assert "\npuffin\tseabird\t\tPuffins and other seabirds nest near the farm.\t" in exported
    labels = tmp_path / "labels.tsv"
    labels.write_text(exported.replace("\t\t", "\t1\t"), encoding="utf-8")
    (row,) = kb.taxonomy.agreement(labels)
    assert (row["pairs"], row["precision"]) == (exported.count("\n") - 1, 1)
    likely, unlikely = kb.taxonomy.score([("hybrid ferries", "ferry"), ("ferry", "hybrid ferries")])
    assert likely["probability"] > 0.8 > 0.2 > unlikely["probability"]
