// What a class or module depends on directly, or what a function calls and uses.
// $code code: A class, module or function.
// $source source?: Only code of the source with this name or path.
// $limit integer = 100: At most this many rows.
// Example: kbuild query dependencies --param code=Timetable
MATCH (c:Code:Kbuild {id: $code})-[r:DEPENDS_ON|CALLS|USES|EXTENDS|IMPLEMENTS]->(other)
WHERE (type(r) = 'DEPENDS_ON') = (c.id = c.unit)
  AND ($source IS NULL OR EXISTS { (:Kbuild {id: other.unit})-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
RETURN other.qualified AS name, other.form AS kind, coalesce(r.types, [type(r)]) AS types, r.weight AS weight,
       other.path AS path, other.line AS line, other.id AS id
ORDER BY weight DESC, name, id, types
LIMIT $limit
