import pytest

from kbuild import KnowledgeBase
from kbuild.errors import DatabaseError, UsageError
from tests.support import contents, facts_of, write_stories

THEIRS = """
CREATE (d:Document {id: 'x', name: 'theirs', text: 'Ada Byrne'}), (:Document {id: 'x'}), (:Source {path: '/theirs'}),
       (a:Concept:Person {id: 'y', name: 'Ada Byrne', aliases: ['Ada Byrne'], salience: 99, kind: 'person'}),
       (d)-[:MENTIONS {count: 1}]->(a), (a)-[:FACT {predicate: 'own', count: 9}]->(a),
       (s:Statement {predicate: 'own', fact: true})-[:SUBJECT]->(a), (s)-[:OBJECT]->(a), (s)-[:STATED_IN]->(d)
"""


def test_other_data_under_the_same_labels_is_neither_read_nor_deleted(host, kb, docs):
    alone = kb.load(write_stories(docs)).status
    answers = (kb.facts(limit=99), kb.show("Ada Byrne"), kb.query("leading-concepts"))
    kb.remove(docs)
    host.run(THEIRS)
    theirs = contents(kb)

    assert kb.load(docs).status == alone
    assert (kb.facts(limit=99), kb.show("Ada Byrne"), kb.query("leading-concepts")) == answers
    kb.remove(docs)
    assert contents(kb) == theirs


def test_the_users_own_edges_and_properties_outlive_every_load(host, kb, docs):
    kb.load(write_stories(docs))
    host.run(
        """MATCH (a:Concept {name: 'Ada Byrne'}), (b:Concept {name: 'Omar Haddad'})
           SET a.note = 'mine' CREATE (a)-[:FACT {predicate: 'trust'}]->(b), (:Note)-[:ABOUT]->(a)"""
    )
    mine = "MATCH (:Note)-->(a {note: 'mine'})-[:FACT {predicate: 'trust'}]->(b) RETURN a.name AS a, b.name AS b"
    kb.remove(docs)
    assert kb.query(cypher=mine) == [{"a": None, "b": None}]
    assert kb.status().counts["concepts"] == 0
    kb.load(docs)
    assert kb.query(cypher=mine) == [{"a": "Ada Byrne", "b": "Omar Haddad"}]


def test_what_was_deleted_by_hand_comes_back(host, kb, docs):
    kb.load(write_stories(docs))
    before = contents(kb)
    host.run("MATCH (c:Concept {name: 'Ada Byrne'}) DETACH DELETE c")
    kb.load()
    assert contents(kb) == before


def test_a_second_knowledge_base_does_not_take_over_the_database(host, kb, docs, tmp_path):
    with KnowledgeBase(tmp_path / "second") as second:
        second.connect(host.info.uri)
        kb.load(write_stories(docs))
        before = facts_of(kb)
        with pytest.raises(DatabaseError, match="holds another knowledge base"):
            second.load(docs / "story0.txt")
    assert facts_of(kb) == before


def test_a_newer_format_is_refused_at_every_door(host, kb, tmp_path):
    doors = (
        lambda base: base.load(),
        lambda base: base.status(),
        lambda base: base.facts(),
        lambda base: base.search("steel"),
        lambda base: base.query(cypher="CREATE (:Note)", write=True),
        lambda base: base.curate.ignore("Dublin"),
        lambda base: base.learn.groups(),
        lambda base: base.topics.create("Mine"),
        lambda base: base.export(tmp_path / "graph.ttl"),
        lambda base: base.explore(open=False),
        lambda base: base.browser(open=False),
    )

    def refused(error, doors):
        for door in doors:
            with KnowledgeBase(kb.location) as base, pytest.raises(error, match=r"format 99.*Upgrade kbuild"):
                door(base)

    host.run("CREATE (:KnowledgeBase:Kbuild {id: 'knowledgebase', format: 99})")
    refused(DatabaseError, doors)
    (kb.location / "kbuild.toml").write_text("format = 99\nnovelty = true")
    refused(UsageError, (*doors, lambda base: base.db.start(), lambda base: base.db.dump(tmp_path / "dump.zip")))


def test_a_folder_of_other_files_does_not_become_a_knowledge_base(docs, tmp_path):
    (tmp_path / "mine" / "cache").mkdir(parents=True)
    with pytest.raises(UsageError, match="holds other files"):
        KnowledgeBase(tmp_path / "mine").load(write_stories(docs))


def test_queries_are_read_only_unless_asked(kb):
    with pytest.raises(UsageError, match="--write"):
        kb.query(cypher="CREATE (:Note)")
    kb.query(cypher="CREATE (:Note)", write=True)
    assert kb.query(cypher="MATCH (n:Note) RETURN count(n) AS n") == [{"n": 1}]
