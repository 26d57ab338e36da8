// What sentences say, with who says it and whether it is denied or hedged. Any end may be left open.
// $concept concept?: At either end.
// $subject concept?: The subject.
// $predicate text?: The predicate or its first words, in dictionary form.
// $predicates text[]?: Any of exactly these predicates, such as a group that `relations` lists.
// $object concept?: The object.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query statements --param concept=VMI
CALL () {
  MATCH (:Concept:Kbuild {id: coalesce($subject, $object, $concept)})<-[:SUBJECT|OBJECT]-(said:Statement:Kbuild)
  RETURN said
  UNION
  MATCH (said:Statement:Kbuild)
  // With an end given the prefix is null, which reads nothing. A test beside it would be made for every statement.
  WHERE said.predicate STARTS WITH
    CASE WHEN coalesce($subject, $object, $concept) IS NULL THEN split(toLower(coalesce($predicate, '')), ' ')[0] END
  RETURN said
}
WITH said
WHERE ($predicate IS NULL OR toLower(said.predicate) + ' ' STARTS WITH toLower($predicate) + ' ')
  AND ($predicates IS NULL OR said.predicate IN $predicates)
  AND ($subject IS NULL OR EXISTS { (said)-[:SUBJECT]->(end) WHERE end.id = $subject })
  AND ($object IS NULL OR EXISTS { (said)-[:OBJECT]->(end) WHERE end.id = $object })
  AND ($concept IS NULL OR EXISTS { (said)-[:SUBJECT|OBJECT]->(end) WHERE end.id = $concept })
MATCH (said)-[:STATED_IN]->(d)
WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
WITH said, d
ORDER BY said.confidence DESC, said.id
LIMIT $limit
RETURN said.subject AS subject, said.predicate AS predicate, said.object AS object, said.negated AS negated,
       said.modality AS modality, said.speaker AS speaker, said.confidence AS confidence, said.sentence AS sentence,
       d.name AS document, d.date AS date, d.path AS path, d.key AS key, said.page AS page, said.start AS start,
       d.id AS document_id
