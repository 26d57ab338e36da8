// The nodes to draw around one, best first. Facts and associations take turns; other links go by their weight.
// $node node: A concept by name, or any node by id.
// $limit integer = 12: At most this many rows.
// Example: kbuild query neighbours --param node="Tern Ferries"
MATCH (n:Kbuild {id: $node})
CALL (n) {
  MATCH (n)-[link:FACT|WROTE_TO|LINKS_TO|DEPENDS_ON|EXTENDS|IMPLEMENTS|CALLS|USES]-(other:Kbuild)
  WHERE other <> n
  WITH other, link ORDER BY coalesce(link.weight, link.count) DESC, link.confidence DESC, link.predicate, type(link), startNode(link).id
  WITH other, collect(link) AS links, sum(coalesce(link.weight, link.count)) AS weight
  WITH other, coalesce(head([link IN links WHERE type(link) IN ['EXTENDS', 'IMPLEMENTS']]), links[0]) AS link, weight
  ORDER BY weight DESC, coalesce(other.salience, other.pagerank) DESC, other.id LIMIT $limit
  WITH collect([other, link]) AS best
  UNWIND range(0, size(best) - 1) AS place
  RETURN best[place][0] AS other, best[place][1] AS link, place + 0.5 AS rank
  UNION ALL
  MATCH (n)-[link:ASSOCIATED_WITH]->(other:Kbuild)
  RETURN other, link, link.rank AS rank
}
WITH n, other, link, rank ORDER BY link:ASSOCIATED_WITH
WITH n, other, collect(link)[0] AS link, min(rank) AS rank
ORDER BY rank, other.id
LIMIT $limit
RETURN other.name AS name, coalesce(other.kind, split(other.id, ':')[0]) AS kind,
       coalesce(link.predicate, toLower(replace(type(link), '_', ' '))) AS link, type(link) AS type,
       startNode(link) = n AS outgoing, other.id AS id
