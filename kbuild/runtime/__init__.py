"""Java, Neo4j and language models: getting them, and running the private server."""
