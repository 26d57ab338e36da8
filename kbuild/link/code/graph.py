"""Adding code to the graph of the documents."""

from collections.abc import Sequence

import polars as pl

from kbuild.link.code.authors import link_authors
from kbuild.link.code.naming import named_in_documents
from kbuild.link.code.network import REFERS_TO, Network
from kbuild.link.code.nodes import code_links, code_nodes, symbol_ids, with_centrality
from kbuild.link.code.words import link_words
from kbuild.records.code import Authorship
from kbuild.records.curation import Curation
from kbuild.records.graph import Graph, node_id


def with_code(graph: Graph, network: Network, history: Sequence[Authorship], curation: Curation) -> Graph:
    ids = symbol_ids(network.symbols)
    links = code_links(network, ids)
    nodes = with_centrality(code_nodes(network, ids), links["DEPENDS_ON"])
    words = link_words(network, ids, graph.nodes["Concept"], curation)
    authors = link_authors(history, network, ids, graph.nodes.get("Correspondent"))
    units = set(nodes["unit"])
    homes = {
        (ids[symbol], scope.file.source)
        for symbol in network.symbols
        if ids[symbol] in units
        for scope in symbol.scopes
    }
    in_source = [(unit, node_id("Source", source)) for unit, source in sorted(homes)]
    named = named_in_documents(graph.nodes["Document"], network.symbols, ids)
    return graph.plus(relationships=links).plus(
        nodes={"Code": nodes, "Author": authors.nodes, "Concept": words.concepts},
        relationships={
            "IN_SOURCE": pl.DataFrame(in_source, schema={"start": pl.String, "end": pl.String}, orient="row"),
            "MENTIONS": words.mentions,
            "KNOWN_AS": words.known_as,
            REFERS_TO: named,
            "AUTHORED": authors.authored,
            "SAME_AS": authors.same_as,
        },
    )
