"""A topic ontology over an item matrix: editing it, refitting it, and keeping it in step with the items."""
