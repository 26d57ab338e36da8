"""Neo4j Community and Neo4j Browser, at pinned versions."""

import hashlib
import zipfile
from collections.abc import Mapping
from pathlib import Path

from kbuild.progress import Progress
from kbuild.runtime.home import install_once
from kbuild.runtime.java import download_jars

NEO4J_VERSION = "5.26.30"
BROWSER_VERSION = "5.24.0"
BROWSER_SETUP_SCRIPT = "setup.js"


def server_jars(progress: Progress) -> Path:
    def download(folder: Path) -> None:
        download_jars(f"org.neo4j:neo4j:{NEO4J_VERSION}", folder, f"Neo4j {NEO4J_VERSION}", 885, progress)

    return install_once(f"neo4j-{NEO4J_VERSION}", download, progress)


def browser_site(additions: Mapping[str, str], progress: Progress) -> Path:
    """A folder whose `browser/` is Neo4j Browser with `additions` under `kbuild/`, and our script run first."""

    def download(folder: Path) -> None:
        download_jars(f"org.neo4j.client:neo4j-browser:{BROWSER_VERSION}", folder, "Neo4j Browser", 260, progress)

    def assemble(folder: Path) -> None:
        jars = install_once(f"browser-{BROWSER_VERSION}", download, progress)
        with zipfile.ZipFile(jars / f"neo4j-browser-{BROWSER_VERSION}.jar") as jar:
            jar.extractall(folder, [name for name in jar.namelist() if name.startswith("browser/")])
        ours = folder / "browser" / "kbuild"
        ours.mkdir()
        for name, content in additions.items():
            (ours / name).write_text(content, encoding="utf-8")
        index = folder / "browser" / "index.html"
        script = f'<head><script src="kbuild/{BROWSER_SETUP_SCRIPT}"></script>'
        index.write_bytes(index.read_bytes().replace(b"<head>", script.encode(), 1))

    digest = hashlib.sha256(repr(sorted(additions.items())).encode()).hexdigest()[:12]
    return install_once(f"browser-{BROWSER_VERSION}-{digest}", assemble, progress)


def browser_policy(bolt_host_and_port: str) -> str:
    """The content security policy that keeps Browser from loading its analytics and fonts, which no setting does."""
    return (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; "
        f"connect-src 'self' ws://{bolt_host_and_port} wss://{bolt_host_and_port}; worker-src 'self' blob:"
    )
