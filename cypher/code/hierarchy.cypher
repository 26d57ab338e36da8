// What a class extends and implements, and what extends and implements it, at any depth.
// $code code: A class, module or function.
// $source source?: Only code of the source with this name or path.
// $limit integer = 100: At most this many rows in each direction.
// Example: kbuild query hierarchy --param code=Ferry
MATCH (c:Code:Kbuild {id: $code})
CALL (c) {
  MATCH path = ALL SHORTEST (c)-[:EXTENDS|IMPLEMENTS]->+(other)
  WITH other, length(path) AS depth, min(nodes(path)[-2].qualified) AS via
  WHERE ($source IS NULL OR EXISTS { (:Kbuild {id: other.unit})-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  RETURN 'supertype' AS relation, other, depth, via ORDER BY depth, other.qualified LIMIT $limit
  UNION ALL
  MATCH path = ALL SHORTEST (c)<-[:EXTENDS|IMPLEMENTS]-+(other)
  WITH other, length(path) AS depth, min(nodes(path)[-2].qualified) AS via
  WHERE ($source IS NULL OR EXISTS { (:Kbuild {id: other.unit})-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  RETURN 'subtype' AS relation, other, depth, via ORDER BY depth, other.qualified LIMIT $limit
}
RETURN relation, depth, other.qualified AS name, other.form AS kind, CASE WHEN depth > 1 THEN via END AS via,
       other.path AS path, other.line AS line, other.id AS id
ORDER BY relation DESC, depth, name, id
