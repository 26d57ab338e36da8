// The communities of associated concepts, largest first, each with its leading members.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query communities
MATCH (c:Concept:Kbuild)
WHERE c.degree > 0
  AND (coalesce($source, $since, $until) IS NULL OR EXISTS {
    MATCH (c)<-[:MENTIONS]-(d:Document:Kbuild)
    WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
      AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  })
WITH c ORDER BY c.pagerank DESC, c.id
WITH c.community AS id, count(*) AS size, collect(c)[..8] AS members
RETURN members[0].name AS name, size, [member IN members[1..] | member.name] AS members, id
ORDER BY size DESC, id
LIMIT $limit
