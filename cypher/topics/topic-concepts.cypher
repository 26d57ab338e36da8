// The concepts that a topic's items are about: those that many of them mention, and few others.
// $topic node: A topic or group by key, name or id.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query topic-concepts --param topic=documents/1
MATCH (:Kbuild {id: $topic})<-[:SUBTOPIC_OF*0..100]-()<-[:IN_TOPIC]-()-[:SENT*0..1]->(d)
WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
MATCH (d)-[:MENTIONS]->(c)
WITH c, count(*) AS items
WITH c, items ORDER BY items ^ 2 / (items + coalesce(c.documents, 0)) DESC, c.id LIMIT $limit
RETURN c.name AS name, c.kind AS kind, items, c.id AS id
