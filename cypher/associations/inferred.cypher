// Concepts that share no document with this one, but are associated with the same intermediates.
// $concept concept: The concept.
// Filters: $source, $since, $until; null for none.
// $limit integer = 10: At most this many rows.
// Example: kbuild query inferred --param concept=VMI
MATCH (c:Concept:Kbuild {id: $concept})-[first:ASSOCIATED_WITH]->(via:Kbuild)-[second:ASSOCIATED_WITH]-(other:Kbuild)
WHERE other <> c
// An intermediate that is associated with everything says little.
WITH c, other, via, max(1.0 / sqrt(first.rank * second.rank)) AS strength
WITH c, other, via, strength / log(2 + via.degree) AS strength
ORDER BY strength DESC, via.id
WITH c, other, round(sum(strength), 3) AS score, collect(via.name) AS intermediates
ORDER BY score DESC, other.id
LIMIT 20 * $limit + 200
WHERE NOT EXISTS { MATCH (other)<-[:MENTIONS]-(shared:Kbuild) WHERE EXISTS { (shared)-[:MENTIONS]->(c) } }
  AND (coalesce($source, $since, $until) IS NULL OR EXISTS {
    MATCH (other)<-[:MENTIONS]-(d:Document:Kbuild)
    WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
      AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  })
RETURN other.name AS name, other.kind AS kind, score, intermediates, other.id AS id
LIMIT $limit
