"""GraphRAG's graph step without an LLM, a document to a text unit: graphrag_graph.py MODEL DOCUMENTS.jsonl"""

import asyncio
import json
import sys
from collections.abc import AsyncIterator
from pathlib import Path

from graphrag.config.models.extract_graph_nlp_config import TextAnalyzerConfig
from graphrag.index.operations.build_noun_graph.build_noun_graph import build_noun_graph
from graphrag.index.operations.build_noun_graph.np_extractors.factory import create_noun_phrase_extractor
from graphrag.index.operations.prune_graph import prune_graph
from graphrag_cache.noop_cache import NoopCache


class TextUnits:
    def __init__(self, path: Path) -> None:
        self._rows = [json.loads(line) for line in path.read_bytes().splitlines()]

    async def length(self) -> int:
        return len(self._rows)

    async def __aiter__(self) -> AsyncIterator[dict[str, str]]:
        for row in self._rows:
            yield {"id": row["id"], "text": f"{row['title']}\n\n{row['text']}"}


extractor = create_noun_phrase_extractor(TextAnalyzerConfig(extractor_type="syntactic_parser", model_name=sys.argv[1]))
nodes, edges = asyncio.run(build_noun_graph(TextUnits(Path(sys.argv[2])), extractor, True, NoopCache()))
nodes, edges = prune_graph(
    nodes, edges, min_node_freq=2, min_node_degree=1, min_edge_weight_pct=40, remove_ego_nodes=True
)
if edges.empty:
    raise SystemExit("GraphRAG found nothing.")
