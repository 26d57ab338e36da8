// What a person writes about, with a preference for what others do not.
// $person correspondent: A name or an address.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query writes-about --param person="Maren Tolliver"
MATCH (p:Correspondent:Kbuild {id: $person})-[:SENT]->(d:Message:Kbuild)
WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
MATCH (d)-[:MENTIONS]->(c:Concept:Kbuild)
WITH c, count(*) AS messages
WITH c, messages ORDER BY c.salience * messages / sqrt(c.documents) DESC, c.id LIMIT $limit
RETURN c.name AS name, c.kind AS kind, messages, c.id AS id
