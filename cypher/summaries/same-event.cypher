// The articles that `compare` matched as reports of one event, most alike first.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query same-event
MATCH (a:Document:Kbuild)-[match:SAME_EVENT]->(b:Kbuild)
WHERE any(d IN [a, b] WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] }))
RETURN a.name AS first, b.name AS second, coalesce(a.date, b.date) AS date, match.score AS score,
       a.id AS first_id, b.id AS second_id
ORDER BY score DESC, first_id, second_id
LIMIT $limit
