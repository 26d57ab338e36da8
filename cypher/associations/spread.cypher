// Spreading activation: what lies near all of several concepts, up to three associations away.
// $concepts concept[] (up to 100): Where the activation starts.
// $decay number = 0.5: The share that each step passes on.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query spread --param concepts=VMI --param concepts="Tern Ferries"
UNWIND $concepts[..100] AS id
MATCH (seed:Concept:Kbuild {id: id})
CALL (seed) {
  MATCH (seed)-[step:ASSOCIATED_WITH]->(near:Kbuild)
  WITH near, $decay / step.rank AS activation
  MATCH (near)-[steps:ASSOCIATED_WITH*0..2]->(reached:Kbuild)
  WITH reached, sum(reduce(left = activation, step IN steps | left * $decay / (1 + step.rank))) AS activation
  RETURN reached, activation
}
WITH reached, seed, activation WHERE NOT reached.id IN $concepts
// Roots are summed, so that being near several seeds counts for more than being very near one.
WITH reached, round(sum(sqrt(activation)) ^ 2, 4) AS activation, collect(seed.name) AS seeds
WHERE (coalesce($source, $since, $until) IS NULL OR EXISTS {
  MATCH (reached)<-[:MENTIONS]-(d:Document:Kbuild)
  WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
})
RETURN reached.name AS name, reached.kind AS kind, activation, seeds, reached.id AS id
ORDER BY activation DESC, name, id
LIMIT $limit
