import json

import pytest

from kbuild import KnowledgeBase
from kbuild.errors import NameNotResolvedError, UnusableFileError, UsageError
from kbuild.pipeline.summaries import model_in, shipped_model
from tests.support import EXAMPLES, run_cli, write_table


def test_a_document_s_lines_and_graph_lead_back_to_the_database(example_kb):
    summary = example_kb.summarize("courier-01", words=40)
    assert (summary.kind, summary.name) == ("document", "Brightwater buys Skelder Turbines")
    assert summary.text.startswith("Brightwater Energy acquired Skelder Turbines")
    [stored] = example_kb.query(None, {"id": summary.lines[0]["document_id"]}, cypher=TEXT)
    assert all(stored["text"][row["start"] : row["end"]] == row["sentence"] for row in summary.lines + summary.triples)
    shown = example_kb.query(cypher=summary.query.replace("RETURN graph", "RETURN DISTINCT said.id AS id"))
    assert {row["id"] for row in shown} == {triple["id"] for triple in summary.triples}
    assert example_kb.summarize(summary.lines[0]["document_id"], words=40) == summary


TEXT = "MATCH (d:Kbuild {id: $id}) RETURN d.text AS text"


def test_threads_topics_concepts_and_files_are_told_by_their_names(example_kb):
    thread = example_kb.summarize("Cracked blade")
    assert (thread.kind, thread.documents, thread.lines[0]["author"]) == ("thread", 3, "Tova Ekdal")
    concept = example_kb.summarize("Tern Ferries")
    assert concept.kind == "concept"
    assert len({line["document_id"] for line in concept.lines}) > 1
    assert example_kb.summarize("Tern Ferries", of="document").documents == 1
    assert example_kb.summarize("Tern Ferries", until="1900").lines == []
    topic = example_kb.summarize("documents/1")
    members = {item["id"] for item in example_kb.topics.items("documents/1", limit=100)}
    assert topic.kind == "topic"
    assert set() < {line["document_id"] for line in topic.lines} <= members
    table = example_kb.summarize(EXAMPLES / "averil-courier.csv")
    assert (table.kind, table.documents, bool(table.query)) == ("file", 10, True)


def test_wrong_requests_are_refused_and_the_user_s_file_stays(example_kb, tmp_path):
    (own := tmp_path / "own.png").write_bytes(b"mine")
    for options in ({"words": 0}, {"of": "book"}, {"picture": own}, {"picture": tmp_path / "a.doc"}):
        with pytest.raises(UsageError):
            example_kb.summarize("courier-01", **options)
    assert own.read_bytes() == b"mine"
    with pytest.raises(NameNotResolvedError, match="No file"):
        example_kb.summarize("missing.pdf")


def test_a_file_reads_alike_loaded_or_not_and_is_never_stale(kb, docs):
    (path := docs / "note.txt").write_text((EXAMPLES / "companies" / "bank-of-varrow.txt").read_text())
    unloaded = kb.summarize(path)
    kb.load(docs)
    loaded = kb.summarize(path)
    assert (unloaded.lines, unloaded.triples) == (loaded.lines, loaded.triples)
    assert (unloaded.query, bool(loaded.query)) == (None, True)
    path.write_text("Acme Corp bought Beta Ltd in March.")
    assert kb.summarize(path).text == "Acme Corp bought Beta Ltd in March."


def test_the_command_prints_rows_and_draws(example_kb, tmp_path):
    done = run_cli(example_kb, "summarize", "courier-01", "--format", "jsonl", "--picture", tmp_path / "a.png")
    assert {json.loads(line)["section"] for line in done.stdout.splitlines()} == {"lines", "triples"}
    assert "MATCH" in done.stderr
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_one_s_own_summaries_give_the_knowledge_base_its_own_model(tmp_path):
    def row(number):
        last = f"Omar Haddad repaired {number} boilers in Dublin."
        return {"text": f"Acme Corp bought {number + 50} mines. Beta Ltd sued Gamma Inc. {last}", "gist": last}

    base, table = KnowledgeBase(tmp_path / "kb"), write_table(tmp_path / "own.jsonl", map(row, range(2, 32)))
    with pytest.raises(UnusableFileError, match="--summary-column"):
        base.learn.summaries(table)
    shipped, own = base.learn.summaries(table, summary_column="gist")
    assert own["word_f1"] > shipped["word_f1"]
    assert model_in(base.location) != shipped_model()
