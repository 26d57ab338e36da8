// The concepts of a selection of documents, in the order of the text, for computing associations on the spot.
// $search text?: Only documents whose title or text has all of these words, of which there may be 64.
// $where text[]?: Only documents with all of these metadata entries, each as column=value, in any letter case.
// $topic node?: Only the documents of this topic and those below it; for correspondents, the messages that they sent.
// $weighted boolean = false: Also give each document's metadata.
// Filters: $source, $since, $until; null for none.
// $limit integer = 10000000: At most this many rows.
// Example: kbuild query selection --param search=ferry --limit 1 --format jsonl
CALL () {
  MATCH (d:Document:Kbuild)
  WHERE $search IS NULL AND $topic IS NULL
  RETURN d
  UNION ALL
  MATCH (:Kbuild {id: $topic})<-[:SUBTOPIC_OF*0..100]-()<-[:IN_TOPIC]-()-[:SENT*0..1]->(d:Document)
  WHERE $search IS NULL
  RETURN d
  UNION ALL
  UNWIND CASE WHEN $search IS NOT NULL THEN [[word IN split($search, ' ') WHERE word <> ''][..64]] END AS words
  WITH reduce(search = '""', word IN words | search + ' +' + '"' + replace(replace(left(word, 200), '\\', ' '), '"', ' ') + '"') AS search
  CALL db.index.fulltext.queryNodes('kbuild_document_search', search) YIELD node AS d
  WHERE d:Kbuild AND ($topic IS NULL OR EXISTS { (d)<-[:SENT*0..1]-()-[:IN_TOPIC]->()-[:SUBTOPIC_OF*0..100]->(t) WHERE t.id = $topic })
  RETURN d
}
WITH d
WHERE ($where IS NULL OR all(wanted IN $where WHERE any(entry IN d.metadata WHERE toLower(entry) = toLower(wanted))))
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
WITH d ORDER BY d.id LIMIT $limit
RETURN collect(coalesce(d.sequence, [])) AS sequences,
       collect(CASE WHEN $weighted THEN coalesce(d.metadata, []) END) AS metadata
