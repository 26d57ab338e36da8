import shutil
from datetime import date

import pytest

from kbuild.errors import UsageError
from tests.support import STORIES, contents, facts_of, write_stories, write_table

GERMAN = "Die Regierung hat gestern ein neues Gesetz beschlossen, das die Steuern für kleine Betriebe senken soll."


def test_a_fact_leads_to_its_sentence_and_offsets(kb, docs):
    kb.load(write_stories(docs))
    [row] = kb.query(
        cypher="""MATCH (:Person {name: 'Omar Haddad'})<-[:SUBJECT]-(s {predicate: 'criticise'})-[:STATED_IN]->(d)
                  MATCH (s)-[:OBJECT]->(:Person {name: 'Ada Byrne'})
                  RETURN s.sentence AS sentence, s.start AS start, s.end AS end, d.text AS text, d.name AS name"""
    )
    assert row["sentence"] == row["text"][row["start"] : row["end"]] == "Omar Haddad criticised Ada Byrne."
    assert row["name"] == "story3"
    assert ("Omar Haddad", "criticise", "Ada Byrne") in facts_of(kb)


def test_denials_and_hedges_are_statements_but_not_facts(kb, docs):
    kb.load(write_stories(docs))
    bought = {(subject.split()[0], object.split()[0]) for subject, _, object in facts_of(kb, predicate="buy")}
    assert bought == {("Acme", "Beta")}
    said = {row["sentence"]: row for row in kb.facts(predicate="buy", statements=True)}
    assert said["Acme Corp did not buy Gamma Inc."]["negated"]
    assert said["Gamma Inc may buy Beta Ltd."]["modality"]


def test_loading_again_writes_nothing(kb, docs):
    kb.load(write_stories(docs))
    marker = kb.query(cypher="MATCH (k:KnowledgeBase) RETURN k")
    changes = kb.load(docs).changes
    assert (changes.extracted, changes.added, changes.changed, changes.removed) == (0, 0, 0, 0)
    assert kb.query(cypher="MATCH (k:KnowledgeBase) RETURN k") == marker


def test_a_moved_file_is_not_parsed_and_changes_one_node(kb, docs):
    kb.load(write_stories(docs))
    (docs / "story1.txt").rename(docs / "renamed.txt")
    changes = kb.load().changes
    assert (changes.extracted, changes.added, changes.changed, changes.removed) == (0, 0, 1, 0)


def test_only_the_edited_row_of_a_table_is_parsed(kb, docs):
    rows = [{"id": f"s{number}", "text": text} for number, text in enumerate(STORIES)]
    assert kb.load(write_table(docs / "news.jsonl", rows)).changes.extracted == 5
    rows[2]["text"] += " Gamma Inc hired Lena Novak."
    write_table(docs / "news.jsonl", rows)
    assert kb.load().changes.extracted == 1


def test_exact_copies_are_one_document_and_count_once(kb, docs):
    kb.load(write_stories(docs))
    before = kb.facts(limit=100)
    shutil.copy(docs / "story0.txt", docs / "twin.txt")
    status = kb.load().status
    assert (status.counts["documents"], status.sources[0]["duplicates"]) == (5, 1)
    assert kb.facts(limit=100) == before
    assert kb.query(cypher="MATCH (d {name: 'story0'}) RETURN d.copies AS c") == [{"c": [str(docs / "twin.txt")]}]


def test_columns_become_title_date_key_and_metadata(kb, docs):
    rows = [
        {"id": "a", "title": "Deal", "date": "2024-03-01", "text": STORIES[0], "tags": ["steel", "deals"]},
        {"id": "b", "title": "Suit", "date": "2024-05-09", "text": STORIES[1], "tags": []},
    ]
    kb.load(write_table(docs / "news.jsonl", rows))
    query = "MATCH (d:Document {key: 'a'}) RETURN d.name AS name, d.date AS date, d.metadata AS metadata"
    assert kb.query(cypher=query) == [
        {"name": "Deal", "date": date(2024, 3, 1), "metadata": ["tags=deals", "tags=steel"]}
    ]
    assert {row["document"] for row in kb.facts(since="2024-04")} == {"Suit"}
    assert {row["document"] for row in kb.facts(until="2024-03")} == {"Deal"}


def test_options_are_remembered_for_their_source(kb, docs):
    table = write_table(docs / "news.jsonl", [{"text": STORIES[0], "summary": STORIES[3]}] * 2)
    kb.load(table, text_column="summary")
    table.write_text(table.read_text() + "\n")
    kb.load()
    assert kb.query(cypher="MATCH (d:Document) RETURN d.text AS text") == [{"text": STORIES[3]}]


def test_unusable_files_are_listed_and_cost_nothing_else(kb, docs):
    write_stories(docs)
    (docs / "broken.pdf").write_bytes(b"%PDF-1.4 and then nothing")
    (docs / "photo.jpg").write_bytes(b"\xff\xd8\xff\xe0" + bytes(200))
    (docs / "gesetz.txt").write_text(GERMAN, encoding="utf-8")
    kb.load(docs)
    status = kb.status()
    causes = {row["path"].removeprefix(f"{docs}/"): row["cause"] for row in status.skipped}
    assert set(causes) == {"broken.pdf", "photo.jpg", "gesetz.txt"}
    assert "another language (de)" in causes["gesetz.txt"]
    assert status.complete
    assert status.counts["documents"] == 6
    assert kb.query(cypher="MATCH (d:Document {language: 'de'}) RETURN COUNT { (d)-[:MENTIONS]->() } > 0 AS terms") == [
        {"terms": True}
    ]


def test_a_file_name_that_is_not_text_loads(kb, docs):
    (docs / "caf\udce9.txt").write_text(STORIES[0])
    assert kb.load(docs).status.counts["documents"] == 1


def test_a_file_in_two_sources_belongs_to_the_inner_one(kb, docs):
    status = kb.load(write_stories(docs), docs / "story0.txt").status
    assert [(row["documents"], row["duplicates"]) for row in status.sources] == [(4, 0), (1, 0)]


def test_remove_leaves_no_trace(kb, docs, tmp_path):
    kb.load(write_stories(docs))
    before = contents(kb)
    secret = tmp_path / "zanzibar.txt"
    secret.write_text("Quentin Zanzibar founded Xylo Corp. Xylo Corp sued Acme Corp.")
    kb.load(secret)
    assert "Zanzibar" in "".join(contents(kb))
    kb.remove(secret)
    assert contents(kb) == before
    assert secret.exists()
    import polars as pl

    for path in filter(lambda path: path.is_file(), kb.location.rglob("*")):
        held = pl.read_ipc(path).write_json().encode() if path.suffix == ".arrow" else path.read_bytes()
        assert b"anzibar" not in held, path


def test_removing_the_last_source_leaves_an_empty_graph(kb, docs):
    kb.load(write_stories(docs))
    assert kb.remove("docs").status.complete
    assert contents(kb) == []


def test_a_missing_source_is_reported_and_kept(kb, docs, tmp_path):
    kb.load(write_stories(docs))
    before = facts_of(kb)
    docs.rename(tmp_path / "elsewhere")
    status = kb.load().status
    assert status.sources[0]["missing"]
    assert facts_of(kb) == before

    shutil.rmtree(kb.location / "cache")
    with pytest.raises(UsageError, match="is missing and the cache has no copy"):
        kb.load()
    assert facts_of(kb) == before
    assert kb.status().complete

    (tmp_path / "elsewhere").rename(docs)
    assert not kb.load().status.sources[0]["missing"]


def test_an_empty_mount_point_counts_as_missing(kb, docs):
    import msgspec

    from kbuild.pipeline.inventory import save_inventory, take_inventory
    from kbuild.progress import SILENT
    from kbuild.settings import read_settings

    kb.load(write_stories(docs))
    [listing] = take_inventory(read_settings(kb.location).sources, kb.location, kb.location / "cache", SILENT)
    save_inventory([msgspec.structs.replace(listing, device=listing.device + 1)], kb.location / "cache")
    for path in docs.iterdir():
        path.unlink()
    status = kb.load().status
    assert (status.sources[0]["missing"], status.counts["documents"]) == (True, 5)


def test_a_damaged_cache_is_made_again(kb, docs):
    kb.load(write_stories(docs))
    before = contents(kb)
    for path in filter(lambda path: path.is_file(), (kb.location / "cache").rglob("*")):
        path.write_bytes(path.read_bytes()[:-9] + b"\xff" * 9)
    (docs / "extra.txt").write_text("Lena Novak visited Chile.")
    assert kb.load().changes.extracted == 6
    (docs / "extra.txt").unlink()
    kb.load()
    assert contents(kb) == before


def test_a_quick_load_has_terms_in_any_language_and_a_full_one_completes_it(kb, docs):
    (write_stories(docs) / "gesetz.txt").write_text(GERMAN, encoding="utf-8")
    counts = kb.load(docs, quick=True).status.counts
    assert (counts["documents"], counts["statements"]) == (6, 0)
    assert counts["associations"] > 0
    counts = kb.load().status.counts
    assert counts["documents"] == 6
    assert ("Omar Haddad", "criticise", "Ada Byrne") in facts_of(kb)
    assert kb.load(quick=True).status.counts == counts


def test_a_wrong_path_changes_nothing(kb, docs):
    with pytest.raises(UsageError, match="does not exist"):
        kb.load(write_stories(docs), docs / "typo")
    assert "sources" not in (kb.location / "kbuild.toml").read_text()
