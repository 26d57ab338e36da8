// The documents that mention both of two concepts, each with the passage where they come closest; the closest first.
// Of the documents that dwell most on the two, ten for each row are searched.
// $first concept: One concept.
// $second concept: Another.
// Filters: $source, $since, $until; null for none.
// $limit integer = 10: At most this many rows.
// Example: kbuild query together --param first=VMI --param second="Tern Ferries"
MATCH (:Concept:Kbuild {id: $first})<-[one:MENTIONS]-(d:Document:Kbuild)-[other:MENTIONS]->(:Concept:Kbuild {id: $second})
WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
WITH d, one, other ORDER BY one.count * other.count DESC, d.id LIMIT 10 * $limit
CALL (one, other) {
  UNWIND one.offsets[..200] AS x
  UNWIND other.offsets[..200] AS y
  RETURN CASE WHEN x < y THEN [x, y] ELSE [y, x] END AS span ORDER BY abs(x - y), x, y LIMIT 1
}
WITH d, span ORDER BY span[1] - span[0], d.id LIMIT $limit
WITH d, span, last([at IN d.sentences WHERE at <= span[0]]) AS from,
     coalesce(head([at IN d.sentences WHERE at > span[1]]), size(d.text)) AS to
RETURN d.name AS document, d.date AS date, span[1] - span[0] AS distance,
       CASE WHEN to - from <= 600 THEN trim(substring(d.text, from, to - from))
            ELSE '…' + substring(d.text, span[0], 200) + '… …' + substring(d.text, span[1], 200) + '…' END AS passage,
       d.path AS path, d.key AS key, d.id AS id
