// The documents that say most about a concept.
// $concept concept: The concept.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query documents --param concept=VMI
MATCH (:Concept:Kbuild {id: $concept})<-[m:MENTIONS]-(d:Document:Kbuild)
WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
WITH d, m.count AS mentions
ORDER BY mentions DESC, d.id
LIMIT $limit
RETURN d.name AS document, d.date AS date, mentions, d.path AS path, d.key AS key, d.id AS id
