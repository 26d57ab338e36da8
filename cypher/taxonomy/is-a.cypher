// Is-a links with their evidence, likeliest first.
// $concept concept?: Only the links at this concept.
// Filters: $source, $since, $until; null for none.
// $limit integer = 40: At most this many rows.
// Example: kbuild query is-a --param concept=ferry
CALL () {
  MATCH (:Kbuild {id: $concept})-[link:IS_A {kbuild: true}]-() RETURN link
  UNION ALL
  WITH $concept AS concept WHERE concept IS NULL
  MATCH ()-[link:IS_A {kbuild: true}]->() RETURN link
}
WITH link, startNode(link) AS narrower, endNode(link) AS broader
WHERE (coalesce($source, $since, $until) IS NULL OR EXISTS {
  MATCH (narrower)<-[:MENTIONS]-(d:Document:Kbuild)
  WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
})
RETURN narrower.name AS hyponym, broader.name AS hypernym, link.probability AS probability, link.evidence AS evidence,
       narrower.id AS hyponym_id, broader.id AS hypernym_id
ORDER BY narrower.id = $concept DESC, probability DESC, hyponym_id, hypernym_id
LIMIT $limit
