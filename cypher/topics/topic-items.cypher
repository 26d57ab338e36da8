// The items of a topic and of all topics below it, the most typical first.
// $topic node: A topic by key, name or id.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query topic-items --param topic=documents/1
MATCH (:Kbuild {id: $topic})<-[:SUBTOPIC_OF*0..100]-(own)<-[membership:IN_TOPIC]-(item)
WITH item, membership, own, coalesce(item.date, item.last) AS date
WHERE ($since IS NULL OR date >= $since) AND ($until IS NULL OR date <= $until)
  AND ($source IS NULL OR EXISTS { (item)-[:SENT*0..1]->()-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
WITH * ORDER BY membership.score DESC, item.id LIMIT $limit
RETURN item.name AS name, CASE WHEN item:Correspondent THEN 'correspondent' ELSE coalesce(item.kind, split(item.id, ':')[0]) END AS kind,
       date, membership.score AS score, own.key AS topic, item.id AS id
