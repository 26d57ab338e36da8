// What a summary is made from: the leading documents of some nodes, with their concepts and statements, oldest first.
// $nodes node[]: Documents, concepts, topics or sources.
// $threads boolean = false: Take the whole thread of a message.
// Filters: $source, $since, $until; null for none.
// $limit integer = 100: At most this many documents. `found` tells how many there are.
// Example: kbuild query summary-material --param nodes=VMI
UNWIND $nodes AS id
MATCH (n:Kbuild {id: id})
CALL (n) {
  WITH n WHERE n:Document RETURN n AS d, 0 AS weight
  UNION ALL
  WITH n WHERE $threads
  MATCH (d:Document {thread: n.thread}) RETURN d, COUNT { (d)<-[:REPLY_TO]-() } AS weight
  UNION ALL
  MATCH (n)<-[link:MENTIONS|IN_SOURCE]-(d) RETURN d, coalesce(link.count, 0) AS weight
  UNION ALL
  MATCH (n)<-[:SUBTOPIC_OF*0..100]-()<-[place:IN_TOPIC]-()-[:SENT*0..1]->(d) RETURN d, place.score AS weight
}
WITH d, weight
WHERE d:Document AND d:Kbuild AND (d = n OR d.automatic IS NULL)
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
WITH d, max(weight) AS weight ORDER BY weight DESC, d.id
WITH collect(d) AS documents
UNWIND documents[..$limit] AS d
// Grouping drops the list, which the sort would otherwise charge to every row.
WITH d, min(size(documents)) AS found ORDER BY d.date, d.sent_at, d.id LIMIT $limit
RETURN d.id AS id, d.name AS name, d.text AS text, d.sentences AS sentences, d.date AS date, d.path AS path,
       d.key AS key, d.pages AS pages, head([(d)<-[:SENT]-(p) | p.name]) AS author, found,
       COLLECT {
         MATCH (d)-[m:MENTIONS]->(c:Kbuild) RETURN c {.id, .name, .kind, offsets: m.offsets} ORDER BY c.id
       } AS concepts,
       COLLECT {
         MATCH (d)<-[:STATED_IN]-(s:Kbuild)
         RETURN s {.id, .name, .subject, .predicate, .object, .start, .negated, .modality, .speaker, .confidence, .fact,
                   subject_id: head([(s)-[:SUBJECT]->(c) | c.id]), object_id: head([(s)-[:OBJECT]->(c) | c.id])}
         ORDER BY s.start, s.id
       } AS statements
