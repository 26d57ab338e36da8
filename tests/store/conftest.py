import os
import subprocess
import time

import pytest

from kbuild import KnowledgeBase
from kbuild.progress import SILENT
from kbuild.runtime import java
from kbuild.runtime.address import free_ports
from kbuild.runtime.configuration import JAVA_OPTIONS, server_configuration
from kbuild.runtime.home import install_once
from tests.support import EXAMPLES, learn_everything

CURRENT_RELEASE = "2026.08.1"
CURRENT_SETTINGS = """
db.query.default_language=CYPHER_25
dbms.fleet_manager.enabled=false
server.fleet_discovery.enabled=false
"""


@pytest.fixture(scope="session")
def current_kb(tmp_path_factory, host):
    """The examples on Neo4j's current release, speaking Cypher 25. It needs Java 21, so it takes conda-forge's."""

    def download(folder):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(java, "_installed_java_home", lambda: None)
            java.download_jars(f"org.neo4j:neo4j:{CURRENT_RELEASE}", folder, "Neo4j", 0, SILENT)

    jars = install_once(f"neo4j-{CURRENT_RELEASE}", download, SILENT)
    launch = [
        java._java_home_in(java._conda_tools(SILENT)) / "bin" / "java",
        *JAVA_OPTIONS,
        "-Xmx1g",
        "-cp",
        jars / "*",
    ]
    launch.append("--add-opens=java.base/java.util.concurrent=ALL-UNNAMED")
    home = tmp_path_factory.mktemp("current")
    for folder in ("conf", "web"):
        (home / folder).mkdir()
    bolt, http = free_ports(0, 0)
    (home / "conf" / "neo4j.conf").write_text(server_configuration(bolt, http) + CURRENT_SETTINGS)
    set_password = ["org.neo4j.cli.AdminTool", "dbms", "set-initial-password", f"@{host.info.password_file}"]
    subprocess.run([*launch, *set_password], env={**os.environ, "NEO4J_HOME": str(home)}, check=True)
    places = [f"--home-dir={home}", f"--config-dir={home / 'conf'}", "--console-mode"]
    with (home / "log").open("w") as log:
        server = subprocess.Popen([*launch, "org.neo4j.server.Neo4jCommunity", *places], stdout=log, stderr=log)
    try:
        while " Started." not in (home / "log").read_text():
            assert server.poll() is None, (home / "log").read_text()
            time.sleep(0.1)
        with KnowledgeBase(home / "kb") as base:
            base.connect(f"bolt://127.0.0.1:{bolt}")
            base.load(EXAMPLES)
            learn_everything(base)
            yield base
    finally:
        server.kill()
        server.wait()
