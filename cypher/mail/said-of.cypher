// What documents, and other people's messages, say of a correspondent: the first sentence of each that speaks of them.
// $person correspondent: A name or an address.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query said-of --param person="Maren Tolliver"
MATCH (p:Correspondent:Kbuild {id: $person})-[:KNOWN_AS]->(:Concept:Kbuild)<-[m:MENTIONS]-(d:Document:Kbuild)
WHERE NOT EXISTS { (d)<-[:SENT]-(p) } AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
WITH d, sum(m.count) AS mentions, min(m.offsets[0]) AS offset
ORDER BY mentions DESC, d.id LIMIT $limit
WITH d, mentions, last([start IN d.sentences WHERE start <= offset]) AS start,
     coalesce(head([start IN d.sentences WHERE start > offset]), size(d.text)) AS end
RETURN d.name AS document, d.date AS date, mentions, trim(substring(d.text, start, end - start)) AS sentence, d.id AS id
