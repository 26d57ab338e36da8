// The name and kind of each node in a list.
// $ids text[]: Ids, or the beginnings of ids.
// $limit integer = 10000000: At most this many rows.
// Example: kbuild query names --param ids=source:
UNWIND $ids AS prefix
CALL (prefix) {
  MATCH (n:Kbuild) WHERE n.id STARTS WITH prefix
  RETURN n ORDER BY n.id LIMIT 1
}
WITH prefix, n LIMIT $limit
RETURN collect(prefix) AS prefixes, collect(n.id) AS ids, collect(coalesce(n.name, n.id)) AS names,
       collect(coalesce(n.kind, split(n.id, ':')[0])) AS kinds
