// The documents with this title, key, Message-ID, path or file name.
// $name text: A title or key in any letter case; a path as the graph has it.
// $limit integer = 20: At most this many rows.
// Example: kbuild query document-lookup --param name=courier-01
MATCH (d:Document:Kbuild)
WITH d, any(place IN [d.path] + coalesce(d.copies, [])
            WHERE place = $name OR place STARTS WITH $name + '#' OR place ENDS WITH '/' + $name) AS by_file
WHERE by_file OR d.message_id = btrim($name, '<> ')
   OR any(title IN d.aliases + coalesce(d.key, []) WHERE toLower(title) = toLower($name))
RETURN d.name AS name, d.date AS date, d.path AS path, d:Message AS message, by_file, d.id AS id
ORDER BY id
LIMIT $limit
