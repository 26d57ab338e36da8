"""Finding the rows of a loaded table again."""

from kbuild import KnowledgeBase


def documents_by_key(kb: KnowledgeBase) -> dict[str, str]:
    """The id of each row's document. Rows with the same text share one, and a skipped row has none."""
    rows = kb.query(cypher="MATCH (d:Document) RETURN d.id AS id, d.key AS key, coalesce(d.copies, []) AS copies")
    return {key: row["id"] for row in rows for key in (row["key"], *(copy.partition("#")[2] for copy in row["copies"]))}
