// What was skipped, by cause, the commonest first. Causes that differ only in numbers and quoted words count as one.
// Filters: $source; null for none.
// $limit integer = 100: At most this many rows.
// Example: kbuild query skipped-causes
MATCH (s:Source:Kbuild)
WHERE s.skipped_paths IS NOT NULL AND ($source IS NULL OR $source IN [s.name, s.path])
WITH s.name AS source, size(s.path) AS root, s.skipped_paths AS paths, s.skipped_causes AS causes
UNWIND range(0, size(paths) - 1) AS i
// Grouping drops the lists, which the sort would otherwise charge to every row.
WITH source + substring(paths[i], root) AS path, causes[i] AS cause, count(*) AS times
WITH path, cause, split(cause, "'") AS parts
WITH path, cause, reduce(text = '', i IN range(0, size(parts) - 1, 2) | text + parts[i]) AS unquoted
WITH path, [word IN split(unquoted, ' ') WHERE NOT word =~ '(?s).*[0-9@/(].*'] AS wording, min(cause) AS cause
WITH path, wording, cause, split(last(split(path, '/')), '.') AS name ORDER BY path
WITH wording, CASE WHEN size(name) > 1 THEN '.' + toLower(last(name)) END AS suffix,
     count(*) AS files, collect(cause)[0] AS cause, collect(path)[..20] AS paths
ORDER BY files DESC, suffix
WITH wording, sum(files) AS files, collect(cause)[0] AS cause, collect(suffix + ' (' + files + ')')[..5] AS suffixes,
     collect(paths)[..20] AS paths
RETURN files, cause, suffixes, reduce(first = [], some IN paths | first + some)[..20] AS examples
ORDER BY files DESC, cause
LIMIT $limit
