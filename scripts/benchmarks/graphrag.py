"""A whole first `load`, from a file to a queryable Neo4j, against GraphRAG's graph step, which writes nowhere.

Each side is a whole process, by the clock.
"""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import PEERS, SPACY, Comparison, measure, peer_python
from benchmarks.stories import chosen_sets, documents, full_build, stories_file

from kbuild.runtime.models import model_folder


def run(data: Path, scratch: Path) -> Iterator[Comparison]:
    peer = peer_python("graphrag", "graphrag==3.3.0", SPACY)
    for name in chosen_sets("bbc", "reuters", "newsgroups"):
        _, ours = full_build(data, scratch, name)
        theirs = measure([peer, PEERS / "graphrag_graph.py", model_folder(), stories_file(data, scratch, name)])
        yield Comparison(f"load {name}, {len(documents(data, name)):,} documents", ours, "GraphRAG", theirs, 4)
