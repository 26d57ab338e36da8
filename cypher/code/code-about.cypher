// The classes and modules that deal with a concept: first those named after it, then those that mention it most.
// $concept concept: The concept.
// $source source?: Only code of the source with this name or path.
// $limit integer = 20: At most this many rows.
// Example: kbuild query code-about --param concept="electric ferry"
MATCH (concept:Concept:Kbuild {id: $concept})<-[r:MENTIONS|KNOWN_AS]-(c:Code)
WHERE $source IS NULL OR EXISTS { (:Kbuild {id: c.unit})-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] }
WITH c, sum(r.count) AS mentions, count(r.score) > 0 AS namesake
RETURN c.qualified AS name, c.form AS kind, namesake, mentions, c.summary AS summary, c.path AS path, c.line AS line, c.id AS id
ORDER BY namesake DESC, mentions DESC, name, id
LIMIT $limit
