// Concepts with a name like this, even if misspelt or cut short.
// $words spelling: What to look for.
// $limit integer = 10: At most this many rows.
// Example: kbuild query find --param words=Acme
CALL db.index.fulltext.queryNodes('kbuild_concept_search', $words) YIELD node AS c, score
WHERE c:Kbuild
WITH c, score LIMIT 2000
RETURN c.name AS name, c.kind AS kind, c.documents AS documents, c.aliases AS aliases,
       round(score * (1 + log10(c.documents)), 2) AS score, c.id AS id
ORDER BY score DESC, name, id
LIMIT $limit
