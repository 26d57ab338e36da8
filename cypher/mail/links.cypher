// The heaviest links from tables of links.
// $item text?: Only the links of the item with this name.
// $limit integer = 25: At most this many rows.
// Example: kbuild query links --param item=Skelder
CALL () {
  MATCH (:Item:Kbuild)-[link:LINKS_TO]->() WHERE $item IS NULL RETURN link
  UNION ALL
  MATCH (:Item:Kbuild {name: $item})-[link:LINKS_TO]-() RETURN DISTINCT link
}
RETURN startNode(link).name AS source, endNode(link).name AS target, link.weight AS weight, link.count AS count,
       link.first AS first, link.last AS last
ORDER BY weight DESC, source, target
LIMIT $limit
