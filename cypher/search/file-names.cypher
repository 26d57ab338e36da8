// What else a reading history may call each document: its file, the titles and files of its copies, and its Message-ID.
// $limit integer = 1000: At most this many rows.
// Example: kbuild query file-names --limit 5
MATCH (d:Document:Kbuild)
WITH d, [path IN [d.path] + coalesce(d.copies, []) WHERE d.key IS NULL AND d.kind IS NULL] AS paths
WITH d, paths + [path IN paths | last(split(replace(path, '\\', '/'), '/'))]
     + [copy IN coalesce(d.copies, []) WHERE copy CONTAINS '#' | last(split(copy, '#'))]
     + [name IN coalesce(d.aliases, []) + [d.message_id, '<' + d.message_id + '>'] WHERE name <> d.name] AS names
WHERE names <> []
RETURN names, d.id AS id
ORDER BY id
LIMIT $limit
