import pytest

from kbuild import KnowledgeBase
from kbuild.pipeline import writing
from tests.support import EXAMPLES, contents, write_table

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
def private(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "IMPORTER_THRESHOLD", 0)
    with KnowledgeBase(tmp_path / "private") as base:
        yield base
        base.db.stop()


def test_the_importer_and_bolt_write_the_same_graph_and_updates_follow(kb, private, docs):
    table = write_table(docs / "awkward.jsonl", AWKWARD)
    private.db.start()
    server = private._folder.hosting().server
    first = server.running()
    assert private.load(EXAMPLES, table).status == kb.load(EXAMPLES, table).status
    imported = server.running()
    assert imported.pid != first.pid
    assert imported.uri == first.uri
    assert contents(private) == contents(kb)

    write_table(table, AWKWARD[:1] * 2)
    assert private.load().changes == kb.load().changes
    assert contents(private) == contents(kb)

    # The importer would replace the database, so anything of the user's in it rules the importer out.
    private.remove(EXAMPLES, table)
    private.query(cypher="CREATE (:Note)", write=True)
    private.load(table)
    assert private.query(cypher="MATCH (n:Note) RETURN count(n) AS n") == [{"n": 1}]
