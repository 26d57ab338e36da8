// The concepts that go by exactly this name, in any letter case. Commands resolve names with it.
// $name text: The name.
// $limit integer = 10: At most this many rows.
// Example: kbuild query lookup --param name=VMI
WITH '"' + replace(replace(left($name, 500), '\\', ' '), '"', ' ') + '"' AS phrase
CALL db.index.fulltext.queryNodes('kbuild_concept_search', phrase) YIELD node AS c
WHERE c:Kbuild AND any(alias IN c.aliases WHERE toLower(alias) = toLower($name))
RETURN c.name AS name, c.kind AS kind, c.documents AS documents, c.id AS id,
       CASE WHEN c.name = $name THEN 3 WHEN $name IN c.aliases THEN 2
            WHEN toLower(c.name) = toLower($name) THEN 1 ELSE 0 END AS closeness
ORDER BY closeness DESC, documents DESC, id
LIMIT $limit
