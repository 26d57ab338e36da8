"""kbuild turns documents into an explorable Neo4j graph."""
