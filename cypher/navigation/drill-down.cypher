// What something holds: narrower concepts, subtopics, subgroups, items, members, then documents and sentences.
// $node node: A concept, topic or source by name, or any node by id.
// Filters: $source, $since, $until; null for none.
// $limit integer = 10: At most this many rows for each relation.
// Example: kbuild query drill-down --param node=ferry
MATCH (n:Kbuild {id: $node})
CALL (n) {
  CALL (n) {
    MATCH (n)<-[link:IS_A {kbuild: true}]-(other)
    RETURN other, 'probability ' + link.probability AS why
    UNION
    MATCH (n {kind: 'term'})<-[:FACT {predicate: 'be'}]-(other:Concept:Kbuild)
    RETURN other, 'a sentence says so' AS why
    UNION
    WITH '"' + replace(replace(n.name, '\\', ' '), '"', ' ') + '"' AS phrase WHERE n.kind = 'term'
    CALL db.index.fulltext.queryNodes('kbuild_concept_search', phrase) YIELD node AS other
    WHERE other:Kbuild AND other.kind = 'term' AND other.name ENDS WITH ' ' + n.name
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
  RETURN 1 AS place, 'narrower' AS relation, other, why AS detail, other.documents AS count
  ORDER BY count DESC, other.id LIMIT $limit
  UNION ALL
  MATCH (other:Concept:Kbuild {community: n.id})
  WHERE other <> n
    AND (coalesce($source, $since, $until) IS NULL OR EXISTS {
      MATCH (other)<-[:MENTIONS]-(d:Document:Kbuild)
      WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
        AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
    })
  RETURN 2 AS place, 'member' AS relation, other, null AS detail, other.documents AS count
  ORDER BY count DESC, other.id LIMIT $limit
  UNION ALL
  MATCH (n)-[m:MENTIONS]->(other:Concept:Kbuild)
  RETURN 3 AS place, 'concept' AS relation, other, null AS detail, m.count AS count
  ORDER BY count DESC, other.id LIMIT $limit
  UNION ALL
  MATCH (n)<-[m:MENTIONS|IN_SOURCE]-(d:Document:Kbuild)
  WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  WITH d, m ORDER BY m.count DESC, d.id LIMIT $limit
  CALL (d, m) {
    RETURN 4 AS place, 'document' AS relation, toString(d.date) AS detail
    UNION ALL
    WITH m.offsets[0] AS offset WHERE offset IS NOT NULL
    WITH last([at IN d.sentences WHERE at <= offset]) AS from,
         coalesce(head([at IN d.sentences WHERE at > offset]), size(d.text)) AS to
    RETURN 5 AS place, 'sentence' AS relation, left(trim(substring(d.text, from, to - from)), 600) AS detail
  }
  RETURN place, relation, d AS other, detail, m.count AS count
  UNION ALL
  MATCH (n)<-[:STATED_IN]-(said:Statement:Kbuild)
  WITH said.sentence AS detail, min(said.start) AS start ORDER BY start LIMIT $limit
  RETURN 5 AS place, 'sentence' AS relation, n AS other, detail, null AS count
  UNION ALL
  MATCH (n)<-[:SUBTOPIC_OF]-(other)
  RETURN 1 AS place, CASE WHEN n.network IN ['people', 'items', 'code'] THEN 'subgroup' ELSE 'subtopic' END AS relation, other, other.key AS detail, other.size AS count
  ORDER BY other.position LIMIT $limit
  UNION ALL
  MATCH (n:Topic) WHERE NOT n.network IN ['people', 'items', 'code']
  MATCH (n)<-[:SUBTOPIC_OF*0..100]-(own)<-[membership:IN_TOPIC]-(item)
  WHERE ($since IS NULL OR coalesce(item.date, item.last) >= $since) AND ($until IS NULL OR coalesce(item.date, item.last) <= $until)
    AND ($source IS NULL OR EXISTS { (item)-[:SENT*0..1]->()-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  RETURN 5 - membership.score AS place, 'item' AS relation, item AS other, own.key + ', score ' + membership.score AS detail, null AS count
  ORDER BY place, other.id LIMIT $limit
  UNION ALL
  MATCH (n:Topic) WHERE NOT n.network IN ['people', 'items', 'code']
  MATCH (n)<-[:SUBTOPIC_OF*0..100]-()<-[membership:IN_TOPIC]-(item)
  WHERE ($since IS NULL OR coalesce(item.date, item.last) >= $since) AND ($until IS NULL OR coalesce(item.date, item.last) <= $until)
    AND ($source IS NULL OR EXISTS { (item)-[:SENT*0..1]->()-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  // The most typical items stand for a large topic.
  WITH item ORDER BY membership.score DESC, item.id LIMIT 300
  MATCH (item)-[:SENT*0..1]->()-[:MENTIONS]->(other)
  WITH other, count(*) AS count ORDER BY count ^ 2 / (count + coalesce(other.documents, 0)) DESC, other.id LIMIT $limit
  RETURN 3 AS place, 'concept' AS relation, other, null AS detail, count
  UNION ALL
  MATCH (n)<-[membership:IN_TOPIC]-(other) WHERE n.network IN ['people', 'items', 'code']
  RETURN 3 - membership.score AS place, 'member' AS relation, other, 'score ' + membership.score AS detail, null AS count
  ORDER BY place, other.id LIMIT $limit
}
RETURN relation, other.name AS name, coalesce(other.kind, split(other.id, ':')[0]) AS kind, count, detail, other.id AS id
ORDER BY place, count DESC, id, detail
