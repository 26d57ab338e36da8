import shutil
import socket
import stat
from urllib.parse import urlsplit

import neo4j
import psutil
import pytest

from kbuild import KnowledgeBase
from kbuild.errors import DatabaseError, UsageError
from tests.support import run_cli


def test_the_private_server_keeps_to_itself(example_kb):
    info = example_kb.db.info()
    process = psutil.Process(example_kb._folder.hosting().server.running().pid)
    connections = process.net_connections()
    assert {address.ip.removeprefix("::ffff:") for c in connections for address in (c.laddr, c.raddr) if address} == {
        "127.0.0.1"
    }
    assert sum(connection.status == psutil.CONN_LISTEN for connection in connections) == 2
    assert info.password not in " ".join(process.cmdline())
    assert stat.S_IMODE((example_kb.location / "neo4j" / "password").stat().st_mode) == 0o600
    assert stat.S_IMODE(example_kb.location.stat().st_mode) == 0o700
    for log in example_kb.location.rglob("*.log"):
        assert info.password not in log.read_text()
    switches = "SHOW SETTINGS 'dbms.usage_report.enabled', 'client.allow_telemetry' YIELD value"
    assert example_kb.query(cypher=switches) == [{"value": "false"}] * 2


def test_a_small_knowledge_base_takes_little_disk(example_kb):
    assert sum(path.stat().st_size for path in (example_kb.location / "neo4j").glob("data/*/neo4j/*")) < 50_000_000


def test_info_is_all_that_an_application_needs_and_two_servers_run_side_by_side(example_kb, host):
    info = example_kb.db.info()
    assert (info.uri, info.password) != (host.info.uri, host.info.password)
    with neo4j.GraphDatabase.driver(info.uri, auth=(info.user, info.password)) as driver:
        [[count]] = driver.execute_query("MATCH (d:Document) RETURN count(d)", database_=info.database).records
    assert count == example_kb.status().counts["documents"] > 0


def test_a_taken_port_a_lost_password_and_a_moved_folder_lose_nothing(tmp_path):
    with KnowledgeBase(tmp_path / "with space é") as base:
        first = base.db.start()
        base.query(cypher="CREATE (:Note)", write=True)
    base.location.rename(tmp_path / "moved")
    with KnowledgeBase(tmp_path / "moved") as moved, socket.socket() as squatter:
        try:
            assert moved.db.stop()
            assert not moved.db.info().running
            squatter.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            squatter.bind(("127.0.0.1", urlsplit(first.uri).port))
            squatter.listen()
            (moved.location / "neo4j" / "password").unlink()
            assert moved.query(cypher="MATCH (n:Note) RETURN count(n) AS n") == [{"n": 1}]
            second = moved.db.info()
            assert second.uri != first.uri
            assert second.browser == first.browser

            # A copy that takes the folder's place, as in going back to a backup, is not what the server has open.
            shutil.copytree(moved.location, tmp_path / "backup")
            shutil.rmtree(moved.location)
            (tmp_path / "backup").rename(moved.location)
            assert not moved.db.info().running
            assert moved.db.stop()
        finally:
            moved.db.stop()
        assert not moved.db.stop()


def test_the_password_of_ones_own_server_is_never_stored_or_printed(host, kb):
    result = run_cli(kb, "db", "info")
    assert host.info.uri in result.stdout
    assert host.info.password not in result.stdout + result.stderr + (kb.location / "kbuild.toml").read_text()
    with pytest.raises(UsageError) as refusal:
        kb.connect("bolt://neo4j:hunter2@127.0.0.1")
    assert "hunter2" not in str(refusal.value)


def test_connect_checks_the_server_before_it_changes_anything(host, kb, monkeypatch):
    before = (kb.location / "kbuild.toml").read_text()
    with pytest.raises(UsageError, match="Cannot use the address"):
        kb.connect(host.info.browser)
    monkeypatch.setenv("NEO4J_PASSWORD", "not the password")
    with pytest.raises(DatabaseError, match="NEO4J_PASSWORD"):
        kb.connect(host.info.uri, user="nobody")
    assert (kb.location / "kbuild.toml").read_text() == before


def test_a_routing_address_works_as_for_a_cluster(host, kb, docs):
    kb.connect(host.info.uri.replace("bolt:", "neo4j:"), database="neo4j")
    (docs / "note.txt").write_text("Ada Byrne founded Acme Corp.")
    assert kb.load(docs).status.counts["documents"] == 1
