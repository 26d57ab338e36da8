"""Outlines to a network of modules, classes and functions, joined to the rest of the graph."""
