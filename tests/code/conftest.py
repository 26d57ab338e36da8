import textwrap

import pytest

from kbuild import KnowledgeBase


@pytest.fixture
def project(tmp_path):
    """Writes files, given by path, into a folder and returns it."""

    def write(files):
        for name, text in files.items():
            path = tmp_path / "project" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
        return tmp_path / "project"

    return write


@pytest.fixture
def offline(tmp_path):
    return KnowledgeBase(tmp_path / "unused")


@pytest.fixture
def links(project, offline):
    """The links of some files, as "source TYPE target" with the weight. `DECLARES` is left out unless asked for."""

    def extract(files, *types):
        rows = offline.extract.code(project(files))
        kept = (row for row in rows if (row["type"] in types if types else row["type"] != "DECLARES"))
        return {f"{row['source']} {row['type']} {row['target']}": row["weight"] for row in kept}

    return extract
