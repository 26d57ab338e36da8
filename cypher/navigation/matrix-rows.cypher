// The default rows of `kbuild matrix`: the leading nodes that have the relationship, in or next to the selected documents.
// Filters: $source, $since, $until; null for none.
// $limit integer = 1000 (up to 100000): At most this many rows.
// Example: kbuild query matrix-rows --limit 5
MATCH (n:Concept:Kbuild)
WITH n, COUNT { (n)-[:ASSOCIATED_WITH]-() } AS links
WHERE links > 0 AND (coalesce($source, $since, $until) IS NULL OR EXISTS {
  MATCH (n)-[*0..1]-(d:Document:Kbuild)
  WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
})
WITH n ORDER BY n.salience DESC, links DESC, n.id LIMIT $limit
RETURN n.name AS name, n.id AS id
