// The concepts that texts call a correspondent by, or that a class or module is named after.
// $node node: The correspondent, class or module.
// $limit integer = 10: At most this many rows.
// Example: kbuild query concept-of --param node=ElectricFerry
MATCH (:Kbuild {id: $node})-[known:KNOWN_AS]->(c:Kbuild)
RETURN c.name AS name, c.kind AS kind, c.documents AS documents, known.score AS score, c.id AS id
ORDER BY score DESC, documents DESC, id
LIMIT $limit
