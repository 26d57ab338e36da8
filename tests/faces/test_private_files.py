import os
import shutil

import pytest

from kbuild import KnowledgeBase

pytestmark = pytest.mark.usefixtures("loose_umask")


@pytest.fixture
def loose_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def is_private(path):
    return not path.stat().st_mode & 0o077


def test_a_copied_folder_is_closed_to_others_when_it_is_first_opened(example_kb, tmp_path):
    (copy := tmp_path / "copy").mkdir()
    shutil.copy(example_kb.location / "kbuild.toml", copy)
    assert not is_private(copy)
    KnowledgeBase(copy).db.info()
    assert is_private(copy)


def test_exports_are_the_users_alone_also_in_a_folder_that_was_there(example_kb, tmp_path):
    (tmp_path / "tables").mkdir()
    for name in ("tables", "graph.graphml"):
        example_kb.export(tmp_path / name, only="Source")
    assert {path.name: is_private(path) for path in tmp_path.rglob("*.*")} == {
        "Source.csv": True,
        "graph.graphml": True,
    }
