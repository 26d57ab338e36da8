// The items that fit a text, by its words and by the concepts that it names. `kbuild search` groups and re-ranks them.
// `named` marks those that mention a concept with the whole text as a name.
// $text text: What to look for. No character has a special meaning.
// $of text = documents: documents, messages, correspondents or classes.
// $common text[]?: Words of the text, in lower case, that count only in a phrase, such as "the".
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query search --param text="tidal turbines"
// Lucene parses its parameter, so each word goes between quotes, inside which only a quote or a backslash means anything.
WITH reduce(text = toLower(left($text, 1000)), c IN ['"', '\\', '\n', '\t', '?', '!', ',', ';', '(', ')'] | replace(text, c, ' ')) AS text
WITH [word IN split(text, ' ') WHERE word <> ''][..32] AS words
WITH words, [word IN words WHERE NOT word IN coalesce($common, []) | '"' + word + '"'] AS quoted
WITH words, reduce(search = '""', word IN quoted | search + ' ' + word) AS anyWord,
     quoted + CASE WHEN size(words) > 1 THEN ['"' + reduce(phrase = '', word IN words | phrase + ' ' + word) + '"~2'] ELSE [] END AS parts,
     reduce(phrases = [], first IN range(0, size(words) - 1) | phrases + [length IN range(1, 6) |
       trim(reduce(phrase = '', word IN words[first..first + length] | phrase + ' ' + word))]) AS phrases,
     COUNT { (:Document) } + COUNT { (:Class) } AS total
CALL (parts, anyWord, phrases, total) {
  // Lucene only matches. Its own scores count deleted entries, so they would depend on the order of earlier loads.
  UNWIND CASE $of WHEN 'classes' THEN [] ELSE parts END AS part
  UNWIND [['text', 1.0], ['name', 0.6]] AS field
  CALL db.index.fulltext.queryNodes('kbuild_document_search', '"" ' + field[0] + ':' + part) YIELD node
  WITH part, field, collect(DISTINCT node) AS nodes
  WITH nodes, field[1] * log(1 + 1.0 * total / size(nodes)) AS score
  UNWIND nodes AS node
  RETURN node, score, null AS concept, 0 AS span
UNION ALL
  CALL db.index.fulltext.queryNodes('kbuild_concept_search', anyWord) YIELD node AS c
  UNWIND [alias IN c.aliases WHERE toLower(alias) IN phrases AND NOT toLower(alias) IN coalesce($common, [])] AS alias
  WITH c, max(size(split(alias, ' '))) AS span
  MATCH (c)<-[m:MENTIONS]-(node)
  RETURN node, span * log(1 + total / (c.documents + 1.0)) * m.count / (m.count + 1.2) AS score, c.name AS concept, span
UNION ALL
  UNWIND parts AS part
  CALL db.index.fulltext.queryNodes('kbuild_correspondent_search', '"" ' + part) YIELD node
  RETURN node, 15.0 AS score, null AS concept, 0 AS span
UNION ALL
  MATCH (node:Code:Kbuild) WHERE node.folded IN [phrase IN phrases | last(split(replace(phrase, ' ', ''), '.'))]
  RETURN node, CASE node.unit WHEN node.id THEN 20.0 ELSE 3.0 END AS score, null AS concept, 0 AS span
}
WITH node, sum(score) AS score, collect(concept) AS concepts, max(toFloat(span) / size(words)) AS named
WHERE node:Kbuild AND CASE $of
  WHEN 'documents' THEN node:Document WHEN 'messages' THEN node:Message
  WHEN 'correspondents' THEN node:Message OR node:Correspondent WHEN 'classes' THEN node:Code END
WITH node, score, concepts, named,
     CASE WHEN node:Code THEN head(COLLECT { MATCH (unit:Kbuild {id: node.unit}) RETURN unit }) ELSE node END AS holder
WHERE coalesce($source, $since, $until) IS NULL OR EXISTS {
  MATCH (holder)-[:SENT*0..1]->(d)-[:IN_SOURCE]->(s)
  WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR $source IN [s.name, s.path])
}
WITH CASE WHEN $of = 'correspondents' AND node:Message THEN head([(p)-[:SENT]->(node) | p]) ELSE holder END AS item,
     score, concepts, named
// Many messages count for more than one, but less than their sum.
WITH item, round(sqrt(sum(score ^ 2)), 3) AS score, collect(concepts) AS concepts, max(named) = 1 AS named
WHERE item IS NOT NULL
WITH item, score, concepts, named ORDER BY score DESC, item.id LIMIT $limit
RETURN item.name AS name, score, named, item.date AS date, item.id AS id,
       COLLECT { UNWIND concepts AS some UNWIND some AS concept RETURN DISTINCT concept ORDER BY concept } AS concepts
