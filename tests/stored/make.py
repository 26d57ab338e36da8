"""Store the examples as this release does: python -m tests.stored.make

Run it once for each new format. The files of earlier formats stay as they are.
"""

import hashlib
import json
import shutil
import tempfile
from pathlib import Path

from kbuild import KnowledgeBase
from kbuild.settings import FORMAT
from tests.support import EXAMPLES, contents, learn_everything

FOLDER = Path(__file__).parent
IGNORED, RENAMED = "Port Averil", "My own name"


def described(base):
    return {
        "counts": base.status().counts,
        "learned": sorted(row["result"] for row in base.status().learned),
        "graph": hashlib.sha256("\n".join(contents(base)).encode()).hexdigest(),
    }


def main():
    with tempfile.TemporaryDirectory() as scratch, KnowledgeBase(Path(scratch, "kb")) as base:
        try:
            base.load(shutil.copytree(EXAMPLES, Path(scratch, "examples")))
            base.curate.ignore(IGNORED)
            learn_everything(base)
            base.topics.rename("1", RENAMED)
            description = json.dumps(described(base), indent=2)
        finally:
            base.db.stop()
        base.db.dump(FOLDER / f"format-{FORMAT}.zip")
        shutil.make_archive(FOLDER / f"format-{FORMAT}-sources", "zip", scratch, "examples")
        (FOLDER / f"format-{FORMAT}.json").write_text(description + "\n")


if __name__ == "__main__":
    main()
