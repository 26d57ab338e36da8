// Who knows most about a concept. Each thread in which a person writes of it scores 1 if they began it, and else 3.
// $concept concept: The concept.
// Filters: $source, $since, $until; null for none.
// $limit integer = 10: At most this many rows.
// Example: kbuild query experts --param concept="Skelder Deep"
MATCH (:Concept:Kbuild {id: $concept})<-[:MENTIONS]-(d:Message:Kbuild)<-[:SENT]-(p:Correspondent:Kbuild {kind: 'person'})
WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
WITH p, d.thread AS thread, count(*) AS messages, max(d.date) AS last
MATCH (opening:Kbuild {id: thread})
WITH p, sum(messages) AS messages, count(*) AS threads, max(last) AS last,
     count(CASE WHEN NOT EXISTS { (opening)<-[:SENT]-(p) } THEN 1 END) AS answered
RETURN p.name AS name, p.addresses[0] AS address, threads + 2 * answered AS score, messages, answered, last, p.id AS id
ORDER BY score DESC, messages DESC, id
LIMIT $limit
