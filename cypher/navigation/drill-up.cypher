// What something belongs to: broader concepts, its community, its sources, its topics and its groups.
// $node node: A concept, topic or source by name, or any node by id.
// Filters: $source, $since, $until; null for none.
// $limit integer = 10: At most this many rows for each relation.
// Example: kbuild query drill-up --param node="Tern Ferries"
MATCH (n:Kbuild {id: $node})
CALL (n) {
  CALL (n) {
    MATCH (n)-[link:IS_A {kbuild: true}]->(other)
    RETURN other, 'probability ' + link.probability AS why
    UNION
    MATCH (n)-[:FACT {predicate: 'be'}]->(other:Concept:Kbuild {kind: 'term'})
    RETURN other, 'a sentence says so' AS why
    UNION
    WITH split(n.name, ' ') AS words WHERE n.kind = 'term'
    UNWIND range(1, size(words) - 1) AS skipped
    MATCH (other:Concept:Kbuild {name: trim(reduce(tail = '', word IN words[skipped..] | tail + ' ' + word))})
    WHERE other.kind = 'term'
    RETURN other, 'its name ends so' AS why
  }
  // Names and sentences give guesses, which count only until `learn taxonomy` has left its `Learning` node.
  WITH other, why WHERE why STARTS WITH 'probability' OR NOT EXISTS { (:Kbuild {id: 'learning:502a6484c998f752'}) }
  WITH other, coalesce(min(CASE WHEN why STARTS WITH 'probability' THEN why END), min(why)) AS why
  WHERE (coalesce($source, $since, $until) IS NULL OR EXISTS {
    MATCH (other)<-[:MENTIONS]-(d:Document:Kbuild)
    WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
      AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  })
  RETURN 1 AS place, 'broader' AS relation, other, why AS detail, other.documents AS count
  ORDER BY count DESC, other.id LIMIT $limit
  UNION ALL
  MATCH (other:Kbuild {id: n.community})
  WHERE other <> n
  RETURN 2 AS place, 'community' AS relation, other, 'named by its leading concept' AS detail, other.documents AS count
  LIMIT $limit
  UNION ALL
  MATCH (n)<-[:MENTIONS*0..1]-(d:Document:Kbuild)-[:IN_SOURCE]->(other)
  WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  WITH other, count(*) AS count
  RETURN 3 AS place, 'source' AS relation, other, other.path AS detail, count
  ORDER BY count DESC, other.id LIMIT $limit
  UNION ALL
  CALL (n) {
    MATCH (member:Kbuild {id: coalesce(n.unit, n.id)}) RETURN member
    UNION
    MATCH (n)<-[:KNOWN_AS]-(member:Correspondent) RETURN member
    UNION
    MATCH (member:Item:Kbuild {name: n.name}) WHERE n:Concept RETURN member
    UNION
    MATCH (member:Code:Kbuild {folded: toLower(n.name)}) WHERE n:Concept RETURN member
  }
  MATCH (member)-[:IN_TOPIC|SUBTOPIC_OF*1..101]->(other:Topic)
  WITH DISTINCT other, other.network IN ['people', 'items', 'code'] AS grouped ORDER BY other.level DESC, other.id
  WITH grouped, collect(other)[..$limit] AS others
  UNWIND others AS other
  RETURN CASE WHEN grouped THEN 100 ELSE 50 END - other.level AS place, CASE WHEN grouped THEN 'group' ELSE 'topic' END AS relation,
         other, other.key AS detail, other.size AS count
  UNION ALL
  MATCH (n:Concept)<-[:MENTIONS]-(d)-[:IN_TOPIC]->(other)
  WHERE other.level > 0 AND NOT other.network IN ['people', 'items', 'code']
    AND ($since IS NULL OR coalesce(d.date, d.last) >= $since) AND ($until IS NULL OR coalesce(d.date, d.last) <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:SENT*0..1]->()-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  WITH other, count(*) AS count
  RETURN 4 AS place, 'mentioned in topic' AS relation, other, other.key AS detail, count
  ORDER BY count DESC, other.id LIMIT $limit
}
RETURN relation, other.name AS name, coalesce(other.kind, split(other.id, ':')[0]) AS kind, count, detail, other.id AS id
ORDER BY place, count DESC, id
