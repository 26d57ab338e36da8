// The concepts that a class or module deals with. Those that little else mentions come first.
// $code code: A class, module or function.
// $limit integer = 20: At most this many rows.
// Example: kbuild query code-concepts --param code=ElectricFerry
MATCH (:Code:Kbuild {id: $code})-[m:MENTIONS]->(c:Concept)
WITH c, m.count AS mentions, (1 + log(m.count)) / log(2 + COUNT { (c)<-[:MENTIONS]-() }) AS telling
ORDER BY telling DESC, c.id LIMIT $limit
RETURN c.name AS name, mentions, c.documents AS documents, c.id AS id
