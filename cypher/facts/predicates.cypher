// The predicates of the facts, commonest first.
// $concept concept?: Only facts with this concept at either end.
// Filters: $source, $since, $until; null for none.
// $limit integer = 40: At most this many rows.
// Example: kbuild query predicates
CALL () {
  MATCH (:Concept:Kbuild {id: $concept})<-[:SUBJECT|OBJECT]-(said:Statement:Kbuild) WHERE said.fact
  RETURN DISTINCT said
  UNION ALL
  MATCH (said:Statement:Kbuild {fact: CASE WHEN $concept IS NULL THEN true END})
  RETURN said
}
WITH said
WHERE (coalesce($source, $since, $until) IS NULL OR EXISTS {
    MATCH (said)-[:STATED_IN]->(d)
    WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
      AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  })
RETURN said.predicate AS predicate, count(*) AS statements
ORDER BY statements DESC, predicate
LIMIT $limit
