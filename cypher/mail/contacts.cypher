// Whom a person writes to and hears from. Under a filter, those whose exchange overlaps the period and has a
// message in the source; counts are of all time.
// $person correspondent: A name or an address.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query contacts --param person="Maren Tolliver"
MATCH (p:Correspondent:Kbuild {id: $person})
CALL (p) {
  MATCH (p)-[:WROTE_TO]-(other:Correspondent:Kbuild) WHERE $source IS NULL RETURN other
  UNION
  WITH p WHERE $source IS NOT NULL
  CALL (p) {
    MATCH (p)-[:SENT|SENT_TO]-(d)-[:SENT|SENT_TO]-(other) RETURN d, other
    UNION
    MATCH (p)-[:SENT]->()-[reply:REPLY_TO]-()<-[:SENT]-(other) RETURN startNode(reply) AS d, other
  }
  WITH other WHERE EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] }
    AND (EXISTS { (p)-[:SENT]->(d) } OR EXISTS { (other)-[:SENT]->(d) })
  RETURN other
}
MATCH (p)-[w:WROTE_TO]-(other)
WITH other, sum(CASE WHEN startNode(w) = p THEN w.count ELSE 0 END) AS to, sum(w.count) AS total,
     min(w.first) AS first, max(w.last) AS last
WHERE ($since IS NULL OR last >= $since) AND ($until IS NULL OR first <= $until)
WITH * ORDER BY total DESC, other.id LIMIT $limit
RETURN other.name AS name, other.addresses[0] AS address, to, total - to AS from, first, last, other.id AS id
