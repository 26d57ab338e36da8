// The classes of the taxonomy that have the most concepts directly under them.
// Filters: $source, $since, $until; null for none.
// $limit integer = 25: At most this many rows.
// Example: kbuild query classes
MATCH (narrower)-[:IS_A {kbuild: true}]->(class)
WHERE coalesce($source, $since, $until) IS NULL OR EXISTS {
  MATCH (narrower)<-[:MENTIONS]-(d:Document:Kbuild)
  WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
}
WITH class, narrower ORDER BY narrower.documents DESC, narrower.id
WITH class, count(*) AS narrower, collect(narrower.name)[..5] AS examples
RETURN class.name AS name, narrower, examples, class.id AS id
ORDER BY narrower DESC, id
LIMIT $limit
