"""Joining the learned links, the loaded vocabularies and the user's decisions into one `IS_A` graph."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import polars as pl
from msgspec.structs import replace

from kbuild.records.graph import Graph
from kbuild.records.hierarchy import acyclic, ancestors, parents_of, redundant
from kbuild.records.learned import Joined, Learned, Outcome
from kbuild.records.taxonomy import Link, Pair, Quote, Taxonomy

_COLUMNS = pl.Schema(
    {"start": pl.String(), "end": pl.String(), "probability": pl.Float64(), "evidence": pl.List(pl.String)}
)
_LONGEST_QUOTE = 300
# Evidence that does not go with a document.
_LASTING = ("head word", "WordNet", "word ending", "fact")


class Edge(NamedTuple):
    probability: float
    evidence: list[str]


Edges = dict[Pair, Edge]


def fingerprint(graph: Graph) -> str:
    ids = pl.concat([graph.nodes[label]["id"] for label in ("Document", "Concept")]).sort()
    return hashlib.sha256("".join(ids).encode()).hexdigest()[:32]


def sentences_of(graph: Graph) -> Callable[[Quote], str]:
    texts = dict(graph.nodes["Document"].select("id", "text").iter_rows())

    def sentence(quote: Quote) -> str:
        words = " ".join(texts[quote.document][quote.start : quote.end].split())
        return words if len(words) <= _LONGEST_QUOTE else f"{words[:_LONGEST_QUOTE]}…"

    return sentence


def with_taxonomy(graph: Graph, learned: Learned) -> Joined:
    assert learned.taxonomy
    taxonomy = learned.taxonomy
    if (links := _remaining(graph, taxonomy.links)) != taxonomy.links:
        taxonomy = replace(taxonomy, links=links, fingerprint="incomplete")  # stale even if the texts come back
    sentence = sentences_of(graph)
    found = {
        (link.start, link.end): Edge(
            link.probability, [*(f"{kind}: {sentence(quote)}" for kind, quote in link.quotes.items()), *link.evidence]
        )
        for link in taxonomy.links
    }
    given = graph.relationships.get("IS_A", pl.DataFrame(schema=_COLUMNS)).select(*_COLUMNS).sort("start", "end")
    loaded = {(start, end): Edge(*rest) for start, end, *rest in given.iter_rows()}
    accepted, taught, rejected = _decisions(graph, taxonomy)
    edges = settled([accepted, loaded], [taught, found], rejected)
    frame = pl.DataFrame([(*pair, *edge) for pair, edge in sorted(edges.items())], schema=_COLUMNS, orient="row")
    outcome = Outcome("is-a links", "learn taxonomy", len(edges), taxonomy.fingerprint != fingerprint(graph))
    return Joined(
        Graph(graph.nodes, graph.relationships | {"IS_A": frame}),
        replace(learned, taxonomy=taxonomy),
        [outcome] if taxonomy.fingerprint else [],
    )


def settled(fixed: list[Edges], inferred: list[Edges], rejected: set[Pair]) -> Edges:
    """Earlier edges, and then likelier ones, win in a cycle. An inferred edge also goes if others imply it, or if it
    leads to a class that was rejected for its start."""
    edges: Edges = {}
    kept = {pair for layer in fixed for pair in layer}
    for layer in (*fixed, *inferred):
        for pair, edge in sorted(layer.items(), key=lambda item: -item[1].probability):
            first = edges.get(pair, Edge(edge.probability, []))
            edges[pair] = Edge(first.probability, [*first.evidence, *edge.evidence])
    links = acyclic(pair for pair in edges if pair not in rejected)
    parents, denied = parents_of(links), _by_start(rejected)
    links = [
        (start, end)
        for start, end in links
        if (start, end) in kept or start not in denied or denied[start].isdisjoint(ancestors(parents, end))
    ]
    implied = redundant(links) - kept
    return {pair: edges[pair] for pair in links if pair not in implied}


def _by_start(pairs: Iterable[Pair]) -> Mapping[str, set[str]]:
    ends = defaultdict(set)
    for start, end in pairs:
        ends[start].add(end)
    return ends


def _remaining(graph: Graph, links: list[Link]) -> list[Link]:
    """Without the links that lost an end, or the only sentence that spoke for them."""
    concepts, documents = (set(graph.nodes[label]["id"]) for label in ("Concept", "Document"))
    facts = set(graph.relationships["FACT"].filter(pl.col("predicate") == "be").select("start", "end").iter_rows())
    remaining = []
    for link in links:
        quotes = {kind: quote for kind, quote in link.quotes.items() if quote.document in documents}
        evidence = [item for item in link.evidence if not item.startswith("fact") or (link.start, link.end) in facts]
        kept = replace(link, quotes=quotes, evidence=evidence)
        is_founded = kept == link or quotes or any(item.startswith(_LASTING) for item in evidence)
        if is_founded and link.start in concepts and link.end in concepts:
            remaining.append(kept)
    return remaining


def _decisions(graph: Graph, taxonomy: Taxonomy) -> tuple[Edges, Edges, set[Pair]]:
    """The accepted links, those of the user's examples, and the rejected ones. A name that is no concept waits."""
    if not (taxonomy.accepted or taxonomy.rejected or taxonomy.examples):
        return {}, {}, set()
    from kbuild.pipeline.taxonomy_corpus import Concepts

    id_of = Concepts(graph).id_of

    def resolved(pairs: Iterable[Pair]) -> list[Pair]:
        return [(start, end) for first, second in pairs if (start := id_of(first)) and (end := id_of(second))]

    right, wrong = ([(e.hyponym, e.hypernym) for e in taxonomy.examples if e.label is label] for label in (True, False))
    # A class that the texts never name still joins what is below it to what is above.
    parents = parents_of(right)
    implied = ((name, above) for name in list(parents) if id_of(name) for above in sorted(ancestors(parents, name)))
    accepted = dict.fromkeys(resolved(taxonomy.accepted[::-1]), Edge(1.0, ["accepted: by you"]))
    taught = dict.fromkeys(resolved(implied), Edge(1.0, ["example: in the table that you trained on"]))
    return accepted, taught, {*resolved(taxonomy.rejected), *(resolved(wrong) - accepted.keys())}
