// How two concepts are connected: the best of the shortest chains of facts and associations, with a sentence for each
// step. It passes through a hub only if there is no other way.
// $start concept: One end.
// $end concept: The other.
// $hub integer = 60: A concept with more associates than this is a hub.
// Filters: $source, $since, $until; null for none.
// $limit integer = 1 (up to 100): At most this many paths.
// Example: kbuild query path --param start=VMI --param end="Tern Ferries"
MATCH (start:Concept:Kbuild {id: $start}), (end:Concept:Kbuild {id: $end})
WHERE start <> end
UNWIND [$hub, 2147483647] AS most
CALL (start, end, most) {
  CALL (start, end, most) {
    WITH 1 AS once WHERE coalesce($source, $since, $until) IS NULL
    MATCH path = ALL SHORTEST (start) (
      ()-[:FACT|ASSOCIATED_WITH]-(next:Kbuild) WHERE next.degree <= most OR next.id = $end
    ){1,6} (end)
    RETURN path LIMIT 2000
    UNION ALL
    // Neo4j 2026 cannot plan ALL SHORTEST with a subquery in it. Each test names one variable, or it would be applied
    // to finished paths, of which there are millions.
    WITH 1 AS once WHERE coalesce($source, $since, $until) IS NOT NULL
    MATCH path = SHORTEST 30 (start) (
      ()-[link:FACT|ASSOCIATED_WITH]-(next:Kbuild)
      WHERE (next.degree <= most OR next.id = $end) AND EXISTS {
        WITH startNode(link) AS a, endNode(link) AS b
        WITH CASE WHEN a.documents < b.documents THEN [a, b] ELSE [b, a] END AS pair
        WITH pair[0] AS rare, pair[1] AS common
        MATCH (rare)<-[:MENTIONS]-(d:Document:Kbuild)
        WHERE EXISTS { (d)-[:MENTIONS]->(common) }
          AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
          AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
      }
    ){1,6} (end)
    RETURN path
  }
  WITH collect(path) AS found, min(length(path)) AS least
  UNWIND [one IN found WHERE length(one) = least] AS path
  // Facts beat associations, close associates distant ones, and specific concepts general ones.
  WITH path, reduce(cost = 0.0, r IN relationships(path) | cost + coalesce(2 + log(r.rank), 1 - r.confidence, 1))
           + reduce(cost = 0.0, n IN nodes(path) | cost + log(1 + n.degree) / 4) AS cost
  ORDER BY cost, [n IN nodes(path) | n.id], [r IN relationships(path) | [r.predicate, startNode(r).id]]
  WITH nodes(path) AS stops, collect(path)[0] AS path, min(cost) AS cost
  ORDER BY cost, [n IN stops | n.id]
  RETURN collect(path)[..$limit][..100] AS paths
}
WITH paths WHERE paths <> []
WITH paths LIMIT 1
UNWIND range(0, size(paths) - 1) AS number
UNWIND range(0, length(paths[number]) - 1) AS step
WITH number, step, nodes(paths[number])[step] AS here, nodes(paths[number])[step + 1] AS next,
     relationships(paths[number])[step] AS link
WITH number, step, link, CASE WHEN link:FACT THEN [startNode(link), endNode(link)] ELSE [here, next] END AS ends
WITH number, step, link.predicate AS predicate, ends[0] AS a, ends[1] AS b
CALL (a, predicate, b) {
  CALL (a, predicate, b) {
    MATCH (a)<-[:SUBJECT]-(said:Kbuild)-[:OBJECT]->(b)
    WITH DISTINCT said
    MATCH (said)-[:STATED_IN]->(d)
    WHERE said.fact AND said.predicate = predicate
      AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
        AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
    RETURN d, said.sentence AS sentence, -said.confidence AS distance
    UNION ALL
    // Else the sentences where the two come closest.
    WITH CASE WHEN a.documents < b.documents THEN [a, b] ELSE [b, a] END AS pair
    WITH pair[0] AS rare, pair[1] AS common
    MATCH (rare)<-[one:MENTIONS]-(d:Document:Kbuild)-[other:MENTIONS]->(common)
    WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
      AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
    WITH d, one, other ORDER BY one.count * other.count DESC, d.id LIMIT 10
    UNWIND one.offsets[..200] AS x
    UNWIND other.offsets[..200] AS y
    WITH d, CASE WHEN x < y THEN [x, y] ELSE [y, x] END AS span ORDER BY abs(x - y), d.id, x, y LIMIT 1
    WITH d, span, last([at IN d.sentences WHERE at <= span[0]]) AS from,
         coalesce(head([at IN d.sentences WHERE at > span[1]]), size(d.text)) AS to
    RETURN d, left(trim(substring(d.text, from, to - from)), 600) AS sentence, span[1] - span[0] AS distance
  }
  WITH d, sentence, distance ORDER BY distance, d.id, sentence
  WITH collect([d, sentence, distance < 0])[0] AS best
  RETURN best[0] AS d, best[1] AS sentence, best[2] AS asserted
}
RETURN number + 1 AS route, step + 1 AS step, a.name AS from,
       CASE WHEN asserted THEN predicate ELSE 'associated with' END AS link, b.name AS to,
       sentence, d.name AS document, d.date AS date, d.path AS path, d.key AS key,
       a.id AS from_id, b.id AS to_id, d.id AS document_id
ORDER BY route, step
LIMIT 6 * $limit
