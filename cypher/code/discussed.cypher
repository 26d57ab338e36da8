// Who wrote of a class or module in mail: by its name, or by the concept that it is named after.
// $code code: A class, module or function.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query discussed --param code=Ferry
MATCH (c:Code:Kbuild {id: $code})
CALL (c) {
  MATCH (c)-[:DECLARES*0..1]->()<-[:REFERS_TO]-(d:Document:Kbuild) RETURN d, 1 AS named
  UNION
  MATCH (c)-[:KNOWN_AS]->()<-[:MENTIONS]-(d:Document:Kbuild) RETURN d, 0 AS named
}
WITH c, d, max(named) AS named
WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
MATCH (d)<-[:SENT]-(p:Kbuild)
WITH c, p, named, d ORDER BY d.date, d.id
WITH c, p, count(d) AS messages, sum(named) AS naming, max(d.date) AS last, last(collect(d.name)) AS subject
RETURN p.name AS person, messages, naming,
       EXISTS { (p)<-[:SAME_AS]-()-[:AUTHORED]->(unit) WHERE unit.id = c.unit } AS author, last, subject, p.id AS id
ORDER BY naming DESC, messages DESC, person, id
LIMIT $limit
