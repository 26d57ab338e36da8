// The names and paths that the source filter takes.
// $limit integer = 100000: At most this many rows.
// Example: kbuild query source-names
MATCH (s:Source:Kbuild)
RETURN s.name AS name, s.path AS path, s.id AS id
ORDER BY path
LIMIT $limit
