"""The schema, the writers and the query runner."""
