// The classes of the taxonomy that have the most concepts directly under them.
// $limit integer = 25: At most this many rows.
// Example: kbuild query classes
MATCH (narrower)-[:IS_A {kbuild: true}]->(class)
WITH class, narrower ORDER BY narrower.documents DESC, narrower.id
WITH class, count(*) AS narrower, collect(narrower.name)[..5] AS examples
RETURN class.name AS name, narrower, examples, class.id AS id
ORDER BY narrower DESC, id
LIMIT $limit
