// A concept's stored associates, best first. Under a filter, those that share a document that passes it.
// $concept concept: The concept.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query related --param concept=VMI
MATCH (c:Concept:Kbuild {id: $concept})-[a:ASSOCIATED_WITH]->(other:Concept:Kbuild)
WHERE coalesce($source, $since, $until) IS NULL OR EXISTS {
  MATCH (c)<-[:MENTIONS]-(d:Document:Kbuild)-[:MENTIONS]->(other)
  WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
}
RETURN other.name AS name, other.kind AS kind, a.weight AS weight, a.count AS count, a.rank AS rank, other.id AS id
ORDER BY rank, id
LIMIT $limit
