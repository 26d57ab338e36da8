// What was skipped, and why.
// Filters: $source; null for none.
// $limit integer = 1000: At most this many rows.
// Example: kbuild query skipped
MATCH (s:Source:Kbuild)
WHERE s.skipped_paths IS NOT NULL AND ($source IS NULL OR $source IN [s.name, s.path])
WITH s.skipped_paths AS paths, s.skipped_causes AS causes
UNWIND range(0, size(paths) - 1) AS i
// Grouping drops the lists, which the sort would otherwise charge to every row.
WITH paths[i] AS path, causes[i] AS cause, count(*) AS times
RETURN path, cause
ORDER BY path, cause
LIMIT $limit
