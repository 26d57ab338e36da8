"""Findings to a graph, over the whole corpus."""
