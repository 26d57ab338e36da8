"""Neo4j Browser with our style and guide."""
