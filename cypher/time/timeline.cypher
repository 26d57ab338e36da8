// How much a concept is spoken of over time, with the document that says most in each period.
// $concept concept: The concept.
// $unit text? (one of day, week, month, quarter, year): Unless given, chosen to suit the span.
// Filters: $source, $since, $until; null for none.
// $limit integer = 200: At most this many rows.
// Example: kbuild query timeline --param concept="Tern Ferries"
MATCH (:Concept:Kbuild {id: $concept})<-[m:MENTIONS]-(d:Document:Kbuild)
WITH d, m.count AS mentions, d.date AS day
WHERE day IS NOT NULL AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
WITH collect([d, mentions, day]) AS found, duration.inDays(min(day), max(day)).days AS days,
     count(DISTINCT date.truncate('month', day)) AS months
WITH found, coalesce($unit, CASE WHEN days < 32 THEN 'day' WHEN days < 200 THEN 'week' WHEN months <= 50 THEN 'month' ELSE 'year' END) AS unit
UNWIND found AS one
WITH unit, date.truncate(unit, one[2]) AS period, one[0] AS d, one[1] AS mentions
ORDER BY mentions DESC, d.id
WITH unit, period, count(*) AS documents, sum(mentions) AS mentions, collect(d)[0] AS best
RETURN period, unit, documents, mentions, best.name AS document, best.id AS id
ORDER BY period
LIMIT $limit
