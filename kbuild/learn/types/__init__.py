"""The Infinite Relational Model: types of entities and groups of predicates, from triples."""
