// Who committed to the file of a class, module or function, and who they are in the mail.
// Under a filter, those whose commits span some of the period; counts are of all time.
// $code code: A class, module or function.
// Filters: $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query authors --param code=Ferry
MATCH (c:Code:Kbuild {id: $code})
MATCH (:Code:Kbuild {id: c.unit})<-[r:AUTHORED]-(a:Author)
WHERE ($since IS NULL OR r.last >= $since) AND ($until IS NULL OR r.first <= $until)
RETURN a.name AS author, a.address AS address, r.commits AS commits, r.first AS first, r.last AS last,
       head(COLLECT { MATCH (a)-[:SAME_AS]->(p) RETURN p.name ORDER BY p.name }) AS correspondent, a.id AS id
ORDER BY commits DESC, last DESC, id
LIMIT $limit
