// The documents and messages that name a class or module, or a class inside it.
// $code code: A class, module or function.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query code-documents --param code=FareTable
MATCH (:Code:Kbuild {id: $code})-[:DECLARES*0..1]->()<-[r:REFERS_TO]-(d:Document:Kbuild)
WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
WITH d, sum(r.weight) AS mentions ORDER BY mentions DESC, d.id LIMIT $limit
RETURN d.name AS document, d.date AS date, mentions, d.path AS path, d.id AS id
