// A correspondent's latest messages. For a list, those that were sent to it.
// $person correspondent: A name or an address.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query messages --param person="Maren Tolliver"
MATCH (p:Correspondent:Kbuild {id: $person})-[r:SENT|SENT_TO]-(d:Message:Kbuild)
WHERE (type(r) = 'SENT' OR p.kind = 'list') AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
WITH DISTINCT d ORDER BY d.sent_at IS NULL, d.sent_at DESC, d.id LIMIT $limit
RETURN d.date AS date, d.name AS subject, d.message_id AS message_id, d.id AS id
