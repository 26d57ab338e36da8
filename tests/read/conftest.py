import pytest

from kbuild.read import read_file
from kbuild.records.texts import ReadOptions


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Save content under a name and read it."""
    folder = tmp_path_factory.mktemp("files")

    def save_and_read(name, content, **options):
        path = folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else bytes(content))
        return read_file(path, ReadOptions(**options))

    return save_and_read
