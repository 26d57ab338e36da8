"""Degree, PageRank and communities of the concept space."""

import numpy as np
import polars as pl

from kbuild.records.louvain import louvain, merged
from kbuild.records.pagerank import pagerank_of

# Modularity judges a community against the whole graph, so on a large one it merges unrelated subjects, and a small
# change moves thousands of concepts. Here the graph counts as no larger than this: the edges of some 2,000 concepts.
_HORIZON = 12_000.0


def centrality(associations: pl.DataFrame, concept_count: int) -> pl.DataFrame:
    """One row a concept: `concept`, `degree`, `pagerank` and `community`.

    `degree` counts distinct associates in either direction. `pagerank` is scaled so that a concept in no one's list has
    0.15, whatever the size of the graph. `community` is the number of the community's member of highest PageRank.
    """
    start, end, rank = (associations[column].to_numpy().astype(np.int64) for column in ("start", "end", "rank"))
    # Ranks mean the same under every measure, which weights do not.
    strength = 1 / np.sqrt(rank)
    pagerank = pl.Series(pagerank_of(start, end, strength, concept_count)).round_sig_figs(2)
    graph = merged(np.r_[start, end], np.r_[end, start], np.r_[strength, strength], concept_count)
    degree = np.bincount(graph.start, minlength=concept_count)
    group = louvain(graph, min(float(graph.strength.sum()), _HORIZON))
    concepts = pl.DataFrame({"degree": degree, "pagerank": pagerank, "group": group})
    leader = pl.col("concept").filter(pl.col("pagerank") == pl.col("pagerank").max()).min().over("group")
    return concepts.with_columns(concept=pl.int_range(pl.len(), dtype=pl.Int32)).select(
        "concept", pl.col("degree").cast(pl.Int32), "pagerank", community=leader
    )
