// The facts that one document asserts, in the order of its text.
// $document text: Its id, or its exact title.
// $limit integer = 50: At most this many rows.
// Example: kbuild query stated-in --param document="Tern Ferries"
CALL () {
  MATCH (d:Kbuild {id: $document}) RETURN d
  UNION
  WITH 1 AS once WHERE NOT $document STARTS WITH 'document:'
  MATCH (d:Document:Kbuild {name: $document}) RETURN d
}
MATCH (d)<-[:STATED_IN]-(said {fact: true}), (said)-[:SUBJECT]->(a), (said)-[:OBJECT]->(b)
WITH d, said, a, b ORDER BY d.id, said.start, said.id LIMIT $limit
RETURN a.name AS subject, said.predicate AS predicate, b.name AS object, said.sentence AS sentence, said.start AS start,
       a.id AS subject_id, b.id AS object_id, d.id AS document_id
