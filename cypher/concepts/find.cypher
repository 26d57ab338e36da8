// Concepts with a name like this, even if misspelt or cut short.
// $name text: What to look for.
// Filters: $source, $since, $until; null for none.
// $limit integer = 10: At most this many rows.
// Example: kbuild query find --param name=brightwatter
// Lucene parses its parameter, so only letters and digits get through.
WITH reduce(text = '', c IN split(toLower(left($name, 200)), '') | text + CASE WHEN c =~ '[\\p{L}\\p{N}]' THEN c ELSE ' ' END) AS text
WITH [word IN split(text, ' ') WHERE word <> ''][..8] AS words
WITH reduce(search = '""', word IN words | search + ' ' + word + '^4 ' + CASE
       WHEN size(word) < 3 OR size(word) > 40 THEN ''
       ELSE word + '* ' + word + CASE WHEN size(word) < 6 THEN '~1' ELSE '~2' END
     END) AS search
CALL db.index.fulltext.queryNodes('kbuild_concept_search', search) YIELD node AS c, score
WHERE c:Kbuild
WITH c, score LIMIT 2000
WITH c, round(score * (1 + log10(CASE c.documents WHEN 0 THEN 1 ELSE c.documents END)), 2) AS score
WHERE (coalesce($source, $since, $until) IS NULL OR EXISTS {
  MATCH (c)<-[:MENTIONS]-(d:Document:Kbuild)
  WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
})
RETURN c.name AS name, c.kind AS kind, c.documents AS documents, c.aliases AS aliases, score, c.id AS id
ORDER BY score DESC, name, id
LIMIT $limit
