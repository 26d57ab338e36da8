"""RDF files and tables of triples, as concepts, facts and a hierarchy."""
