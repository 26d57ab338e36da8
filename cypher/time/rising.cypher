// What is new or rising in a period, against all that is dated before it. Without $since, the last tenth of the dates.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query rising
MATCH (d:Document:Kbuild)
WHERE d.date IS NOT NULL AND ($until IS NULL OR d.date <= $until)
  AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
WITH collect(d) AS dated, min(d.date) AS first, max(d.date) AS last
WITH dated, coalesce($since, last - duration({days: coalesce(duration.inDays(first, last).days, 0) / 10})) AS start
WITH start, size(dated) AS total, [d IN dated WHERE d.date >= start] AS period
WITH start, size(period) AS now, total - size(period) AS earlier, period
UNWIND period AS d
MATCH (d)-[:MENTIONS]->(c)
WITH start, now, earlier, c, count(*) AS documents
WHERE documents > 1 OR now < 20
// A first cut by the concept's count in the whole collection spares walking the past of every hub.
WITH start, now, earlier, c, documents
ORDER BY documents * log((documents + 0.5) / now / ((c.documents - documents + 0.5) / (earlier + 1))) DESC, c.id
LIMIT 3 * $limit + 20
WITH now, earlier, c, documents, COUNT {
  MATCH (c)<-[:MENTIONS]-(d:Document:Kbuild)
  WHERE d.date < start AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
} AS before
WITH c, documents, before, documents * log((documents + 0.5) / (now + 1) / ((before + 0.5) / (earlier + 1))) AS score
WHERE score > 0 AND c:Concept:Kbuild
RETURN c.name AS name, c.kind AS kind, documents, before, before = 0 AS new, round(score, 1) AS score, c.id AS id
ORDER BY score DESC, name, id
LIMIT $limit
