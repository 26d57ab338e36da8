import shutil

import pytest

from kbuild.errors import NameNotResolvedError, UsageError
from tests.support import contents, write_stories


def identity(kb, name):
    return kb.show(name).concept["id"]


def test_a_correction_acts_at_once_outlives_a_rebuild_and_can_be_undone(kb, docs):
    kb.load(write_stories(docs))
    before = contents(kb)
    assert kb.curate.same("Gamma Inc", "beta ltd").extracted == 0
    assert identity(kb, "Beta Ltd") == identity(kb, "Gamma Inc")
    corrected = contents(kb)

    shutil.rmtree(kb.location / "cache")
    kb.query(cypher="MATCH (n) DETACH DELETE n", write=True)
    kb.load()
    assert contents(kb) == corrected

    kb.curate.undo("Beta Ltd")
    assert contents(kb) == before
    with pytest.raises(UsageError, match="No correction"):
        kb.curate.undo("Beta Ltd")


def test_different_splits_a_merge_and_a_later_same_replaces_it(kb, docs):
    kb.load(write_stories(docs))
    kb.curate.different("Haddad", "Omar Haddad")
    assert identity(kb, "Haddad") != identity(kb, "Omar Haddad")
    kb.curate.same("Omar Haddad", "Haddad")
    assert identity(kb, "Haddad") == identity(kb, "Omar Haddad")
    assert [row["correction"] for row in kb.curate.list()] == ["same"]


def test_an_ignored_concept_goes_with_its_facts(kb, docs):
    kb.load(write_stories(docs))
    kb.curate.ignore("ada byrne")
    with pytest.raises(NameNotResolvedError):
        kb.show("Ada Byrne")
    assert not kb.facts(predicate="criticise")


def test_the_users_own_names_are_found_without_parsing(kb, docs, tmp_path):
    (write_stories(docs) / "plan.txt").write_text("Acme Corp has chosen go slowly as its motto.")
    kb.load(docs)
    (tmp_path / "names.txt").write_text("Go Slowly\r\n\r\n", encoding="utf-16")
    assert kb.curate.name(file=tmp_path / "names.txt", kind="product").extracted == 0
    assert kb.show("go slowly").concept["kind"] == "product"


def test_comments_in_the_settings_stay(kb, docs):
    settings = kb.location / "kbuild.toml"
    settings.write_text(f"# Mine.\n{settings.read_text()}\n[associations]\ntop = 3  # enough\n")
    kb.load(write_stories(docs))
    kb.curate.ignore("Chile")
    assert settings.read_text().startswith("# Mine.\n")
    assert "top = 3  # enough" in settings.read_text()
    assert len(kb.related("Acme Corp")) == 3
