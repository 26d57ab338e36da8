// Who writes to whom about a concept: by the messages that mention it, to the people that they address or answer.
// $concept concept: The concept.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query exchanges --param concept="Skelder Deep"
MATCH (:Concept:Kbuild {id: $concept})<-[:MENTIONS]-(d:Message:Kbuild)<-[:SENT]-(writer {kind: 'person'})
WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
CALL (d) {
  MATCH (d)-[:SENT_TO]->(reader) RETURN reader
  UNION
  MATCH (d)-[:REPLY_TO]->()<-[:SENT]-(reader) RETURN reader
}
WITH writer, reader, d WHERE reader <> writer AND EXISTS { (writer)-[:WROTE_TO]->(reader) }
WITH writer, reader, d ORDER BY d.date, d.id
RETURN writer.name AS from, reader.name AS to, count(*) AS messages, max(d.date) AS last, last(collect(d.name)) AS subject,
       writer.id AS from_id, reader.id AS to_id
ORDER BY messages DESC, last DESC, from_id, to_id
LIMIT $limit
