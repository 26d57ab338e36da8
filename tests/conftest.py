import os

import pytest
from hypothesis import HealthCheck, settings

from kbuild import KnowledgeBase
from tests.support import EXAMPLES, Host, learn_everything

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# These servers end before Java's optimising compiler has paid for itself.
os.environ["JDK_JAVA_OPTIONS"] = "-XX:TieredStopAtLevel=1"
# Idle threads that spin would take the core of the other worker.
os.environ |= {"OMP_WAIT_POLICY": "passive", "OPENBLAS_NUM_THREADS": "1"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker runs all that needs the examples, so that they are loaded once. Other files go as a whole."""
    for item in items:
        needs_examples = "example_kb" in item.fixturenames
        item.add_marker(pytest.mark.xdist_group("examples" if needs_examples else item.nodeid.partition("::")[0]))


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """A real server that stands for the user's own. Starting one for each test would take minutes."""
    with KnowledgeBase(tmp_path_factory.mktemp("host") / "kb") as owner:
        info = owner.db.start()
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("NEO4J_PASSWORD", info.password)
            yield Host(owner, info)
        owner.db.stop()


@pytest.fixture
def kb(host, tmp_path):
    """An empty knowledge base on the emptied host."""
    with host.fresh(tmp_path / "kb") as base:
        yield base


@pytest.fixture
def docs(tmp_path):
    folder = tmp_path / "docs"
    folder.mkdir()
    return folder


@pytest.fixture(scope="session")
def example_kb(tmp_path_factory):
    """The examples on a private server, after every learner. Tests only read it."""
    with KnowledgeBase(tmp_path_factory.mktemp("examples") / "kb") as base:
        try:
            base.load(EXAMPLES)
            learn_everything(base)
            yield base
        finally:
            base.db.stop()
