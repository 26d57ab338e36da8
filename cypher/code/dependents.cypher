// What depends on something at any depth, nearest first: for a top-level class or a module the classes and modules,
// for anything inside them the functions and classes that lead to it.
// $code code: A class, module or function.
// $depth integer? (up to 1000): At most this many steps away.
// $source source?: Only code of the source with this name or path.
// $limit integer = 100: At most this many rows.
// Example: kbuild query dependents --param code=Berth
MATCH (c:Code:Kbuild {id: $code})
CALL (c) {
  MATCH (c)-[:DECLARES*0..1]->(start)
  WHERE start.id = start.unit AND (start = c OR start.kind = 'class')
  MATCH path = (start)<-[:DEPENDS_ON*1..1000]-(other)
  RETURN other, min(length(path)) AS depth
  UNION ALL
  MATCH path = (c WHERE c.id <> c.unit)<-[:CALLS|USES|EXTENDS|IMPLEMENTS*1..1000]-(other)
  RETURN other, min(length(path)) AS depth
}
WITH c, other, depth
WHERE other <> c AND depth <= coalesce($depth, depth) AND NOT (c.kind = 'module' AND other.kind = 'class' AND (c)-[:DECLARES]->(other))
  AND ($source IS NULL OR EXISTS { (:Kbuild {id: other.unit})-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
RETURN depth, other.qualified AS name, other.form AS kind,
       head(COLLECT { MATCH (other)-[r:DEPENDS_ON]->(c) RETURN r.types }) AS types,
       other.path AS path, other.line AS line, other.id AS id
ORDER BY depth, coalesce(other.pagerank, 0) DESC, name, id
LIMIT $limit
