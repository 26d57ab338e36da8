import json
import shutil

import pytest

from kbuild import KnowledgeBase
from kbuild.errors import NameNotResolvedError
from kbuild.settings import FORMAT
from tests.stored.make import FOLDER, IGNORED, RENAMED, described


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_stored_knowledge_base_opens_whole_and_keeps_its_decisions_through_a_load(number, tmp_path):
    with KnowledgeBase(tmp_path / "kb") as base:
        try:
            base.db.restore(FOLDER / f"format-{number}.zip")
            stored = json.loads((FOLDER / f"format-{number}.json").read_text())
            assert described(base) == stored
            assert base.facts("Tern Ferries")

            shutil.unpack_archive(FOLDER / f"format-{number}-sources.zip", tmp_path)
            status = base.load(tmp_path / "examples").status
            assert [row["source"] for row in status.sources] == [str(tmp_path / "examples")]
            assert {row["result"] for row in status.learned} >= set(stored["learned"])
            assert RENAMED in {row["name"] for row in base.topics.show() if row["size"]}
            with pytest.raises(NameNotResolvedError):
                base.show(IGNORED)
        finally:
            base.db.stop()
