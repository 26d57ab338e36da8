// Groups of classes and modules that all depend on each other, largest first, each with a shortest cycle through its
// most central member.
// $code code?: Only the group of this class or module, with a cycle through it.
// $source source?: Only code of the source with this name or path.
// $limit integer = 20: At most this many rows.
// Example: kbuild query cycles
OPTIONAL MATCH (chosen:Code:Kbuild {id: $code})
MATCH (c:Code:Kbuild)
WHERE c.cycle IS NOT NULL
WITH chosen, c ORDER BY coalesce(c.id = chosen.unit, false) DESC, c.pagerank DESC, c.qualified
WITH chosen, c.cycle AS cycle, collect(c) AS members
WITH chosen, members, members[0] AS first
WHERE ($code IS NULL OR first.id = chosen.unit)
  AND ($source IS NULL OR any(c IN members WHERE EXISTS { (c)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] }))
WITH members, first ORDER BY size(members) DESC, first.qualified LIMIT $limit
CALL (first) {
  MATCH (first)-[:DEPENDS_ON]->(next {cycle: first.cycle})
  WHERE next.path <> first.path
  MATCH path = ALL SHORTEST (next)-[:DEPENDS_ON]->+(first)
  WITH [first.qualified] + [step IN nodes(path) | step.qualified] AS steps
  RETURN steps ORDER BY size(steps), steps LIMIT 1
}
RETURN size(members) AS size, substring(reduce(text = '', step IN steps | text + ' → ' + toString(step)), 3) AS cycle,
       [member IN members | member.qualified] AS members, first.id AS id
ORDER BY size DESC, cycle
