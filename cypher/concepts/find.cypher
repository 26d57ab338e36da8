// Concepts with a name like this, even if misspelt or cut short.
// $name text: What to look for.
// Filters: $source, $since, $until; null for none.
// $limit integer = 10: At most this many rows.
// Example: kbuild query find --param name=brightwatter
// Lucene parses its parameter, so only letters and digits get through.
WITH reduce(text = '', c IN split(toLower(left($name, 200)), '') | text + CASE WHEN c =~ '[\\p{L}\\p{N}]' THEN c ELSE ' ' END) AS text
UNWIND [word IN split(text, ' ') WHERE word <> ''][..8] AS word
// Lucene's own scores count deleted entries, so they would differ between an updated graph and a fresh one.
// Here a name gains for each way in which it fits: exactly, by its start, with one wrong letter, with two.
UNWIND [['', 3], ['*', 3], ['~1', 3], ['~2', 1]][..CASE WHEN size(word) < 3 OR size(word) > 40 THEN 1 WHEN size(word) < 6 THEN 3 ELSE 4 END] AS way
CALL (word, way) {
  CALL db.index.fulltext.queryNodes('kbuild_concept_search', word + way[0]) YIELD node
  WHERE node:Kbuild
  RETURN collect(node) AS hits
}
UNWIND hits AS c
WITH c, round(sum(round(way[1] / log10(10 + size(hits)), 3)), 3) AS fit
WITH c, round(fit * (2 + log10(CASE c.documents WHEN 0 THEN 1 ELSE c.documents END)) / (5 + size(split(c.name, ' '))), 2) AS score
WHERE (coalesce($source, $since, $until) IS NULL OR EXISTS {
  MATCH (c)<-[:MENTIONS]-(d:Document:Kbuild)
  WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
})
RETURN c.name AS name, c.kind AS kind, c.documents AS documents, c.aliases AS aliases, score, c.id AS id
ORDER BY score DESC, name, id
LIMIT $limit
