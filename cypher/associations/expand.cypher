// Query expansion: what else to search for. The concepts' other names weigh 1, and their associates less.
// $concepts concept[] (up to 100): What is searched for.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query expand --param concepts=VMI
UNWIND $concepts[..100] AS id
MATCH (c:Concept:Kbuild {id: id})
CALL (c) {
  UNWIND c.aliases AS term
  RETURN term, 1.0 AS weight
  UNION ALL
  MATCH (c)-[a:ASSOCIATED_WITH]->(other:Concept:Kbuild)
  WHERE (coalesce($source, $since, $until) IS NULL OR EXISTS {
    MATCH (other)<-[:MENTIONS]-(d:Document:Kbuild)
    WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
      AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  })
  RETURN other.name AS term, 0.5 / sqrt(a.rank) / size($concepts) AS weight
}
WITH term, sum(weight) AS weight, collect(c.name) AS from
RETURN term, round(CASE WHEN weight > 1 THEN 1.0 ELSE weight END, 2) AS weight, from
ORDER BY weight DESC, term
LIMIT $limit
