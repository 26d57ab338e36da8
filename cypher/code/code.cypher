// One class, module or function: where it is, what its comment says, and how much leans on it.
// $code code: A class, module or function.
// Example: kbuild query code --param code=Ferry
MATCH (c:Code:Kbuild {id: $code})
RETURN c.qualified AS name, c.form AS kind, c.language AS language, c.summary AS summary, c.path AS path, c.line AS line,
       c.lines AS lines, CASE WHEN c.generated THEN true END AS generated, c.pagerank AS pagerank, c.id AS id
LIMIT 1
