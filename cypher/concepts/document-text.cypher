// One document with its text, and where the sentences that mention a concept start and end.
// $document text: Its id, or its exact title.
// $concept concept?: The concept.
// Example: kbuild query document-text --param document="Tern Ferries" --param concept=Skelder
CALL () {
  MATCH (d:Kbuild {id: $document}) WHERE d:Document RETURN d
  UNION
  WITH 1 AS once WHERE NOT $document STARTS WITH 'document:'
  MATCH (d:Document:Kbuild {name: $document}) RETURN d
}
WITH d ORDER BY d.id LIMIT 1
RETURN d.name AS name, coalesce(d.kind, 'document') AS kind, d.date AS date, d.path AS path, d.key AS key,
       coalesce(d.metadata, []) AS metadata, d.text AS text,
       COLLECT {
         MATCH (d)-[link:SENT|SENT_TO]-(p)
         RETURN {field: coalesce(link.field, 'from'), name: p.name, kind: p.kind, id: p.id} ORDER BY link:SENT DESC, link.field DESC, p.id LIMIT 30
       } AS correspondents,
       COLLECT {
         MATCH (d)-[m:MENTIONS]->(:Kbuild {id: $concept})
         UNWIND m.offsets[..200] AS offset
         WITH DISTINCT last([at IN d.sentences WHERE at <= offset]) AS start,
              coalesce(head([at IN d.sentences WHERE at > offset]), size(d.text)) AS end
         RETURN [start, end] ORDER BY start
       } AS spans, d.id AS id
