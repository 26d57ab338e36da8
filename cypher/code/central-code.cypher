// The classes and modules that the rest leans on most, by PageRank on their dependencies.
// $source source?: Only code of the source with this name or path.
// $limit integer = 20: At most this many rows.
// Example: kbuild query central-code
MATCH (c:Code:Kbuild)
WHERE c.pagerank IS NOT NULL AND (c.kind = 'class' OR c.line IS NOT NULL OR c.language = 'Go')
  AND ($source IS NULL OR EXISTS { (c)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
WITH c ORDER BY c.pagerank DESC, c.qualified, c.id LIMIT $limit
RETURN c.qualified AS name, c.form AS kind, c.pagerank AS pagerank, COUNT { (c)<-[:DEPENDS_ON]-() } AS dependents,
       c.summary AS summary, c.path AS path, c.line AS line, c.id AS id
