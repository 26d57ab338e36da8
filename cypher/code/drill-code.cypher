// Drilling from code: up to its owners and supertypes, down to its members and subtypes, across to its neighbours and
// authors. From a concept or a document, across to code. `drill` adds these rows to its own.
// $node node: A class, module, function or concept by name, or any node by id.
// $direction text (one of up, down, across): Where to.
// Filters: $source, $since, $until; null for none.
// $limit integer = 10: At most this many rows for each relation.
// Example: kbuild query drill-code --param node=varrow.booking.FareTable --param direction=across
MATCH (n:Kbuild {id: $node})-[r:DECLARES|EXTENDS|IMPLEMENTS|DEPENDS_ON|CALLS|REFERS_TO|KNOWN_AS|MENTIONS|AUTHORED|SAME_AS|IN_SOURCE]-(other:Kbuild)
WHERE n:Code OR other:Code OR type(r) = 'SAME_AS'
WITH other, r, {
  DECLARES: [['down', 'member'], ['up', 'owner']],
  EXTENDS: [['up', 'supertype'], ['down', 'subtype']],
  IMPLEMENTS: [['up', 'supertype'], ['down', 'subtype']],
  IN_SOURCE: [['up', 'source'], ['down', 'code']],
  DEPENDS_ON: [['across', 'dependency'], ['across', 'dependent']],
  CALLS: [['across', 'calls'], ['across', 'called by']],
  REFERS_TO: [['across', 'names'], ['across', 'named by']],
  KNOWN_AS: [[], ['across', 'namesake']],
  MENTIONS: [[], ['across', 'code']],
  AUTHORED: [['down', 'wrote'], ['across', 'author']],
  SAME_AS: [['across', 'correspondent'], ['across', 'author']]
}[type(r)][CASE WHEN startNode(r) = n THEN 0 ELSE 1 END] AS step
WHERE step[0] = $direction
  AND (NOT other:Document OR (($since IS NULL OR other.date >= $since) AND ($until IS NULL OR other.date <= $until)))
  AND ($source IS NULL OR NOT (other:Document OR other:Code)
    OR EXISTS { (:Kbuild {id: coalesce(other.unit, other.id)})-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
WITH step[1] AS relation, other, coalesce(r.commits, r.count, r.weight) AS count
ORDER BY coalesce(count, other.pagerank, 0) DESC, other.name, other.id
WITH relation, collect({other: other, count: count}) AS found
ORDER BY relation
CALL (found) { UNWIND found AS row RETURN row.other AS other, row.count AS count LIMIT $limit }
RETURN relation, coalesce(other.qualified, other.name) AS name, coalesce(other.form, other.kind, split(other.id, ':')[0]) AS kind,
       count, other.summary AS detail, other.id AS id
