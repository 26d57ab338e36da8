import json

import pytest

from kbuild import KnowledgeBase
from kbuild.errors import NameNotResolvedError
from kbuild.settings import FORMAT
from tests.stored.make import FOLDER, IGNORED, RENAMED, described
from tests.support import EXAMPLES


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_stored_knowledge_base_opens_whole_and_keeps_its_decisions_through_a_load(number, tmp_path):
    with KnowledgeBase(tmp_path / "kb") as base:
        try:
            base.db.restore(FOLDER / f"format-{number}.zip")
            assert described(base) == json.loads((FOLDER / f"format-{number}.json").read_text())
            assert base.facts("Tern Ferries")

            base.remove("examples")  # from where they were when it was stored
            base.load(EXAMPLES)
            assert RENAMED in {row["name"] for row in base.topics.show() if row["size"]}
            with pytest.raises(NameNotResolvedError):
                base.show(IGNORED)
        finally:
            base.db.stop()
