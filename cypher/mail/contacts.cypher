// Whom a person writes to and hears from. Under a filter, those whose exchange overlaps the period; counts are of all time.
// $person correspondent: A name or an address.
// Filters: $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query contacts --param person="Maren Tolliver"
MATCH (p:Correspondent:Kbuild {id: $person})-[w:WROTE_TO]-(other:Correspondent:Kbuild)
WITH other, sum(CASE WHEN startNode(w) = p THEN w.count ELSE 0 END) AS to, sum(w.count) AS total,
     min(w.first) AS first, max(w.last) AS last
WHERE ($since IS NULL OR last >= $since) AND ($until IS NULL OR first <= $until)
WITH * ORDER BY total DESC, other.id LIMIT $limit
RETURN other.name AS name, other.addresses[0] AS address, to, total - to AS from, first, last, other.id AS id
