// The topics that hold an item, or the documents that mention a concept.
// $node node: A concept by name, or any node by id.
// Filters: $source, $since, $until; null for none.
// $limit integer = 10: At most this many rows.
// Example: kbuild query topics-of --param node="Tern Ferries"
MATCH (n:Kbuild {id: $node})<-[:MENTIONS*0..1]-(d)-[:IN_TOPIC]->(t)
WHERE t.level > 0 AND t.network IN ['documents', 'messages', 'correspondents', 'classes']
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND ($source IS NULL OR EXISTS { (d)-[:SENT*0..1]->()-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
WITH t, count(*) AS items ORDER BY items DESC, t.key LIMIT $limit
RETURN t.key AS topic, t.name AS name, items, t.size AS size, t.id AS id
