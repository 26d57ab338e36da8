// The domains of people's addresses, and which of them count as internal. A filter chooses the people; `sent` is of all time.
// Filters: $source, $since, $until; null for none.
// $limit integer = 25: At most this many rows.
// Example: kbuild query domains
MATCH (p:Correspondent:Kbuild {kind: 'person'})
WHERE p.domain IS NOT NULL AND CASE
  WHEN $source IS NOT NULL THEN EXISTS {
    MATCH (p)-[:SENT|SENT_TO]-(d)-[:IN_SOURCE]->(s)
    WHERE $source IN [s.name, s.path] AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  }
  ELSE coalesce($since, $until) IS NULL OR any(day IN p.days WHERE coalesce($since, day) <= day <= coalesce($until, day)) END
WITH p.domain AS domain, count(*) AS people, sum(p.sent) AS sent, min(p.internal) AS internal
RETURN domain, internal, people, sent
ORDER BY internal DESC, people DESC, sent DESC, domain
LIMIT $limit
