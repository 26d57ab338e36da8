// What stands beside something: siblings under a broader concept, peers in its community, and associates.
// For a document, those that share its rarer concepts. For a topic or group, its siblings; for an item, others of its topic.
// Mail leads from a concept to who writes about it, and from a correspondent to what documents say of them.
// $node node: A concept or topic by name, or any node by id.
// Filters: $source, $since, $until; null for none.
// $limit integer = 10: At most this many rows for each relation.
// Example: kbuild query drill-across --param node="Tern Ferries"
MATCH (n:Kbuild {id: $node})
CALL (n) {
  CALL (n) {
    MATCH (n)-[:IS_A {kbuild: true}]->(broader)<-[:IS_A {kbuild: true}]-(other)
    RETURN other, broader.name AS shared, false AS guessed
    UNION
    MATCH (n)-[:FACT {predicate: 'be'}]->(broader {kind: 'term'})<-[:FACT {predicate: 'be'}]-(other:Concept:Kbuild)
    RETURN other, broader.name AS shared, true AS guessed
    UNION
    WITH last(split(n.name, ' ')) AS head WHERE n.kind = 'term' AND head <> n.name
    CALL db.index.fulltext.queryNodes('kbuild_concept_search', '"' + replace(replace(head, '\\', ' '), '"', ' ') + '"') YIELD node AS other
    WHERE other:Kbuild AND other.kind = 'term' AND other.name ENDS WITH ' ' + head
    RETURN other, head AS shared, true AS guessed
  }
  // Names and sentences give guesses, which count only until `learn taxonomy` has left its `Learning` node.
  WITH other, shared WHERE NOT guessed OR NOT EXISTS { (:Kbuild {id: 'learning:502a6484c998f752'}) }
  WITH other, min(shared) AS shared
  WHERE other <> n
    AND (coalesce($source, $since, $until) IS NULL OR EXISTS {
      MATCH (other)<-[:MENTIONS]-(d:Document:Kbuild)
      WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
        AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
    })
  RETURN 1 AS place, 'sibling' AS relation, other, shared AS detail, other.documents AS count
  ORDER BY count DESC, other.id LIMIT $limit
  UNION ALL
  MATCH (other:Concept:Kbuild {community: n.community})
  WHERE other <> n AND other.kind = n.kind
    AND (coalesce($source, $since, $until) IS NULL OR EXISTS {
      MATCH (other)<-[:MENTIONS]-(d:Document:Kbuild)
      WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
        AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
    })
  RETURN 2 AS place, 'peer' AS relation, other, 'same kind and community' AS detail, other.documents AS count
  ORDER BY count DESC, other.id LIMIT $limit
  UNION ALL
  MATCH (n)-[a:ASSOCIATED_WITH]->(other:Concept:Kbuild)
  WHERE (coalesce($source, $since, $until) IS NULL OR EXISTS {
    MATCH (other)<-[:MENTIONS]-(d:Document:Kbuild)
    WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
      AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  })
  RETURN 4 - 1.0 / a.rank AS place, 'associate' AS relation, other, 'rank ' + a.rank AS detail, a.count AS count
  ORDER BY a.rank LIMIT $limit
  UNION ALL
  MATCH (n:Document)-[:MENTIONS]->(c:Concept:Kbuild)
  WHERE 1 < c.documents <= 200
  WITH c ORDER BY c.documents, c.id LIMIT 50
  MATCH (c)<-[:MENTIONS]-(d:Document:Kbuild)
  WHERE d <> n AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  WITH d AS other, count(*) AS count, reduce(text = '', name IN collect(c.name)[..4] | text + ', ' + name) AS shared
  RETURN 4 AS place, 'alike' AS relation, other, substring(shared, 2) AS detail, count
  ORDER BY count DESC, other.id LIMIT $limit
  UNION ALL
  MATCH (n:Concept)<-[:MENTIONS]-(d:Message:Kbuild)<-[:SENT]-(other:Correspondent:Kbuild {kind: 'person'})
  WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  RETURN 5 AS place, 'writes about it' AS relation, other, other.addresses[0] AS detail, count(*) AS count
  ORDER BY count DESC, other.id LIMIT $limit
  UNION ALL
  MATCH (n)-[:KNOWN_AS]-(other:Kbuild) WHERE other:Correspondent OR other:Concept
  RETURN 6 AS place, 'known as' AS relation, other, other.addresses[0] AS detail, coalesce(other.sent, other.documents) AS count
  ORDER BY count DESC, other.id LIMIT $limit
  UNION ALL
  MATCH (n:Correspondent)-[:KNOWN_AS]->(:Concept)<-[m:MENTIONS]-(d:Document:Kbuild)
  WHERE NOT EXISTS { (d)<-[:SENT]-(n) } AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  WITH d, sum(m.count) AS count, min(m.offsets[0]) AS offset ORDER BY count DESC, d.id LIMIT $limit
  WITH d, count, last([start IN d.sentences WHERE start <= offset]) AS start,
       coalesce(head([start IN d.sentences WHERE start > offset]), size(d.text)) AS end
  RETURN 7 AS place, 'said of them' AS relation, d AS other, trim(substring(d.text, start, end - start)) AS detail, count
  UNION ALL
  MATCH (n)-[:SUBTOPIC_OF]->()<-[:SUBTOPIC_OF]-(other)
  RETURN 1 AS place, 'sibling' AS relation, other, other.key AS detail, other.size AS count
  ORDER BY count DESC, other.id LIMIT $limit
  UNION ALL
  MATCH (n)-[:IN_TOPIC]->(t) WHERE t.level > 0 AND NOT t.network IN ['people', 'items', 'code']
  MATCH (t)<-[membership:IN_TOPIC]-(other)
  WHERE other <> n AND ($since IS NULL OR coalesce(other.date, other.last) >= $since) AND ($until IS NULL OR coalesce(other.date, other.last) <= $until)
    AND ($source IS NULL OR EXISTS { (other)-[:SENT*0..1]->()-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  RETURN 10 - membership.score AS place, 'same topic' AS relation, other, t.key AS detail, null AS count
  ORDER BY place, other.id LIMIT $limit
  UNION ALL
  MATCH (n)-[link:WROTE_TO|LINKS_TO]-(other:Kbuild)
  WHERE other <> n AND ($since IS NULL OR link.last >= $since) AND ($until IS NULL OR link.first <= $until)
  RETURN 8 AS place, 'contact' AS relation, other, other.addresses[0] AS detail, sum(link.count) AS count
  ORDER BY count DESC, other.id LIMIT $limit
}
RETURN relation, other.name AS name, coalesce(other.kind, split(other.id, ':')[0]) AS kind, count, detail, other.id AS id
ORDER BY place, count DESC, id
