// The heaviest links from tables of links. Under a filter, those that span some of the period; weights are of all time.
// $item text?: Only the links of the item with this name.
// Filters: $since, $until; null for none.
// $limit integer = 25: At most this many rows.
// Example: kbuild query links --param item=Skelder
CALL () {
  MATCH (:Item:Kbuild)-[link:LINKS_TO]->() WHERE $item IS NULL RETURN link
  UNION ALL
  MATCH (:Item:Kbuild {name: $item})-[link:LINKS_TO]-() RETURN DISTINCT link
}
WITH link WHERE ($since IS NULL OR link.last >= $since) AND ($until IS NULL OR link.first <= $until)
RETURN startNode(link).name AS source, endNode(link).name AS target, link.weight AS weight, link.count AS count,
       link.first AS first, link.last AS last
ORDER BY weight DESC, source, target
LIMIT $limit
