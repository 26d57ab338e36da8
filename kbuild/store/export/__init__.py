"""Writing the stored graph to files, a page of nodes at a time."""
