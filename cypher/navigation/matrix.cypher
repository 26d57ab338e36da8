// Rows of the neighbourhood matrix: for each node, all within reach and their shortest distances d; a cell is 1/2^d.
// Cypher takes no parameter for the type or the depth, so edit them in the pattern, as `kbuild matrix` does.
// $nodes node[] (up to 100000): The rows.
// $named boolean = false: Also give the columns' names. For many rows, `names` on the distinct ids is quicker.
// $limit integer = 100000: At most this many rows.
// Example: kbuild query matrix --param nodes=VMI --format jsonl
UNWIND $nodes[..100000] AS id
MATCH (row:Kbuild {id: id})
CALL (row) {
  // In this form the planner visits each node once, instead of each path.
  MATCH path = (row)-[:ASSOCIATED_WITH*1..2]-(column)
  WHERE all(n IN nodes(path) WHERE n:Kbuild) AND column <> row
  WITH column, min(length(path)) AS distance
  ORDER BY column.id
  RETURN collect(column.id) AS columns, collect(distance) AS distances,
         collect(CASE WHEN $named THEN coalesce(column.name, column.id) END) AS names
}
RETURN id, row.name AS name, columns, distances, names
LIMIT $limit
