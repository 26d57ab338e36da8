// Facts, best attested first, each with its best sentence. Any end may be left open.
// $concept concept?: At either end.
// $subject concept?: The subject.
// $predicate text?: The predicate or its first words, in dictionary form: "buy" also finds "buy from".
// $predicates text[]?: Any of exactly these predicates, such as a group that `relations` lists.
// $object concept?: The object.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query facts --param subject="Brightwater Energy"
CALL () {
  MATCH (:Concept:Kbuild {id: coalesce($subject, $object, $concept)})<-[:SUBJECT|OBJECT]-(said:Statement:Kbuild)
  WHERE said.fact
  RETURN said
  UNION
  MATCH (said:Statement:Kbuild {fact: CASE WHEN coalesce($subject, $object, $concept) IS NULL THEN true END})
  // With an end given the prefix is null, which reads nothing. A test beside it would be made for every statement.
  WHERE said.predicate STARTS WITH
    CASE WHEN coalesce($subject, $object, $concept) IS NULL THEN split(toLower(coalesce($predicate, '')), ' ')[0] END
  RETURN said
}
WITH said
WHERE ($predicate IS NULL OR toLower(said.predicate) + ' ' STARTS WITH toLower($predicate) + ' ')
  AND ($predicates IS NULL OR said.predicate IN $predicates)
MATCH (said)-[:SUBJECT]->(a), (said)-[:OBJECT]->(b), (said)-[:STATED_IN]->(d)
WHERE ($subject IS NULL OR a.id = $subject) AND ($object IS NULL OR b.id = $object)
  AND ($concept IS NULL OR $concept IN [a.id, b.id])
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
WITH a, b, said, d ORDER BY said.confidence DESC, said.id
WITH a, said.predicate AS predicate, b, count(DISTINCT said.sentence) AS count, collect([said, d])[0] AS best
WITH a, predicate, b, count, best[0] AS said, best[1] AS d
ORDER BY count DESC, said.confidence DESC, said.id
LIMIT $limit
RETURN a.name AS subject, predicate, b.name AS object, count, said.confidence AS confidence, said.sentence AS sentence,
       d.name AS document, d.date AS date, d.path AS path, d.key AS key, said.page AS page, said.start AS start,
       a.id AS subject_id, b.id AS object_id, d.id AS document_id
