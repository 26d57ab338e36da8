import errno
import os
from contextlib import contextmanager

import pytest

from kbuild import KnowledgeBase
from kbuild.errors import DiskFullError, UsageError
from kbuild.files import write_whole
from kbuild.pipeline import versions
from kbuild.pipeline.learned import read_learned
from kbuild.pipeline.topic_edits import read_pending
from kbuild.progress import Progress
from kbuild.settings import read_settings
from kbuild.store.bolt import create_indexes
from tests.support import write_stories


def test_a_full_disk_is_named_and_spoils_no_file(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    write_whole(tmp_path / "topics.json", b"edits")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(DiskFullError, match=f"{tmp_path} is full. Free some space"):
        write_whole(tmp_path / "topics.json", b"more edits")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"edits"]


@pytest.mark.parametrize("damage", [b"", b"\0" * 64, b'{"topics": {"\xff": 1}, "groups": {"\xff": 1', b"[1]"])
@pytest.mark.parametrize(
    ("name", "read", "cure"),
    [
        ("kbuild.toml", read_settings, "Correct it"),
        ("learned.json", read_learned, "Delete it"),
        ("topics.json", read_learned, "Put back a copy"),
        ("topics-pending.json", read_pending, "Delete it"),
    ],
)
def test_a_damaged_file_of_decisions_is_named_with_its_cure(tmp_path, damage, name, read, cure):
    (tmp_path / name).write_bytes(damage)
    with pytest.raises(UsageError, match=f"{name}.*{cure}"):
        read(tmp_path)


def test_readers_get_answers_at_every_step_of_a_load_and_of_learning(kb, docs):
    answers = []

    class Asking(Progress):
        @contextmanager
        def task(self, description, total=None):
            yield lambda amount: ask(description)
            ask(description)

    def ask(step):
        answers.append((step, kb.facts("Acme Corp", predicate="buy")[0]["object"]))

    kb.load(write_stories(docs))
    (docs / "story3.txt").write_text("Lena Novak founded Delta Bank.")
    with KnowledgeBase(kb.location, progress=Asking()) as loader:
        loader.learn.taxonomy()  # which loads first
    assert {answer for _, answer in answers} == {kb.facts("Acme Corp", predicate="buy")[0]["object"]}
    assert {"Linking", "Writing the graph"} < {step for step, _ in answers}


def test_the_index_of_a_constraint_that_was_never_finished_is_replaced(host, kb):
    host.run("DROP CONSTRAINT kbuild_id IF EXISTS")
    host.run("CREATE INDEX kbuild_id FOR (n:Kbuild) ON (n.id)")
    create_indexes(kb._folder.hosting().database())
    assert {"name": "kbuild_id"} in host.run("SHOW CONSTRAINTS YIELD name")


def test_a_wrong_query_is_not_blamed_on_the_server(kb):
    with pytest.raises(UsageError, match=r"rejected the query.*no procedure"):
        kb.query(cypher="CALL apoc.help('path')")


def test_a_cache_goes_stale_with_any_record_module_that_its_code_imports(tmp_path, monkeypatch):
    (tmp_path / "records").mkdir()
    (tmp_path / "stage.py").write_text("from kbuild.records.words import WORDS")
    (tmp_path / "records" / "words.py").write_text("from kbuild.records import letters")
    monkeypatch.setattr(versions, "_PACKAGE", tmp_path)

    def version_after_editing(name):
        (tmp_path / "records" / name).write_text("edited")
        return versions.code_version.__wrapped__("stage.py")

    assert version_after_editing("a.py") == version_after_editing("b.py") != version_after_editing("letters.py")
