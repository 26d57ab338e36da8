"""A source file to its outline: definitions, unresolved references and words."""
