import pytest

from kbuild import KnowledgeBase
from kbuild.pipeline import writing
from tests.support import contents, write_table

AWKWARD = [
    {
        "title": 'a;b, "c"',
        "date": "1969-12-31",
        "tags": ["x;y", ""],
        "text": "Zoë Åberg met 😀 Omar Haddad; he left.\n\nÖ.",
    },
    {
        "title": "",
        "date": None,
        "tags": [],
        "text": "Zoë Åberg hired Omar Haddad. `}) DETACH DELETE n // is her motto.",
    },
]


@pytest.fixture
def imports(monkeypatch):
    """Sends every graph to the importer that may go there, and notes each."""
    graphs, write_files = [], writing.write_import_files
    monkeypatch.setattr(writing, "IMPORTER_THRESHOLD", 0)
    monkeypatch.setattr(writing, "write_import_files", lambda *args: graphs.append(args) or write_files(*args))
    return graphs


@pytest.fixture
def private(tmp_path):
    with KnowledgeBase(tmp_path / "private") as base:
        yield base
        base.db.stop()


def test_the_importer_and_bolt_write_the_same_graph_and_updates_follow(kb, private, imports, docs):
    """On a server that has run. test_library.py compares the two on all the examples, imported into a new server."""
    table = write_table(docs / "awkward.jsonl", AWKWARD)
    private.db.start()
    with KnowledgeBase(private.location) as reader:
        held = reader._folder.hosting().database()
        assert private.load(table).status == kb.load(table).status
        assert held.rows("MATCH (d:Document) RETURN count(d) AS n") == [{"n": 2}]  # from the restarted server
    assert len(imports) == 1
    assert contents(private) == contents(kb)

    write_table(table, AWKWARD[:1] * 2)
    assert private.load().changes == kb.load().changes
    assert contents(private) == contents(kb)

    # The importer would replace the database, so anything of the user's in it rules the importer out.
    private.remove(table)
    private.query(cypher="CREATE (:Note)", write=True)
    private.load(table)
    assert private.query(cypher="MATCH (n:Note) RETURN count(n) AS n") == [{"n": 1}]
    assert len(imports) == 1
