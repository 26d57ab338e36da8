import shutil
import stat
import zipfile

import pytest

from kbuild import KnowledgeBase
from kbuild.errors import UsageError
from tests.support import contents, write_stories


def test_a_dump_moves_everything_but_passwords_and_needs_no_source(kb, host, docs, tmp_path):
    kb.load(write_stories(docs))
    kb.curate.ignore("Dublin")
    kb.db.dump(tmp_path / "hosted.zip")
    shutil.rmtree(docs)
    kb.load()
    with KnowledgeBase(tmp_path / "first") as first, KnowledgeBase(tmp_path / "deep" / "second") as second:
        try:
            first.db.restore(tmp_path / "hosted.zip")
            assert first.db.info().private
            assert contents(first) == contents(kb)

            first.query(cypher="CREATE (:Note {text: 'mine'})", write=True)
            dump = first.db.dump(tmp_path / "private.zip")
            assert first.db.info().running
            second.db.restore(dump)
            assert contents(second) == contents(first)
            assert second.load().changes.added == 0
            assert second.db.info().password != first.db.info().password
        finally:
            first.db.stop()
            second.db.stop()
        with zipfile.ZipFile(dump) as archive:
            assert not any(first.db.info().password.encode() in archive.read(name) for name in archive.namelist())
    assert stat.S_IMODE(dump.stat().st_mode) == 0o600
    assert stat.S_IMODE(second.location.stat().st_mode) == 0o700


def test_neither_dump_nor_restore_overwrites(kb, docs):
    (docs / "mine.zip").write_text("mine")
    for place in (docs / "mine.zip", kb.location / "inside.zip"):
        with pytest.raises(UsageError, match="Give a new file"):
            kb.db.dump(place)
    with pytest.raises(UsageError, match="not empty"):
        KnowledgeBase(docs).db.restore(kb.db.dump(docs / "dump.zip"))
    assert (docs / "mine.zip").read_text() == "mine"


@pytest.mark.parametrize(
    ("members", "said"),
    [
        (None, "damaged or no dump"),
        ({"notes.txt": ""}, "holds no kbuild.toml"),
        ({"kbuild.toml": "format = 99", "../outside": ""}, "Upgrade kbuild"),
    ],
)
def test_a_wrong_dump_is_refused_and_leaves_nothing(tmp_path, members, said):
    dump = tmp_path / "dump.zip"
    dump.write_text("cut short")
    if members:
        with zipfile.ZipFile(dump, "w") as archive:
            for name, text in members.items():
                archive.writestr(name, text)
    with pytest.raises(UsageError, match=said):
        KnowledgeBase(tmp_path / "kb").db.restore(dump)
    assert list(tmp_path.iterdir()) == [dump]
