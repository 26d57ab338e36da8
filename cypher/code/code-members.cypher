// What a module or class declares, most used first.
// $code code: A class, module or function.
// $limit integer = 100: At most this many rows.
// Example: kbuild query code-members --param code=Ferry
MATCH (:Code:Kbuild {id: $code})-[:DECLARES]->(m)
RETURN m.name AS name, m.form AS kind, COUNT { (m)<-[:CALLS|USES|EXTENDS|IMPLEMENTS]-() } AS users,
       m.summary AS summary, m.path AS path, m.line AS line, m.id AS id
ORDER BY users DESC, name, id
LIMIT $limit
