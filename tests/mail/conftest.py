import pytest

from kbuild import KnowledgeBase
from kbuild.progress import Progress


class Notices(Progress, list):
    def notice(self, message):
        self.append(message)


@pytest.fixture
def notices():
    return Notices()


@pytest.fixture
def extract(tmp_path, notices):
    return KnowledgeBase(tmp_path / "unused", progress=notices).extract


@pytest.fixture
def read(extract, docs):
    """The rows of `extract mail` for a file with this content."""

    def rows(content, name="inbox"):
        (docs / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return extract.mail(docs / name)

    return rows
