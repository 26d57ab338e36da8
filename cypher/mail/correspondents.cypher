// The busiest correspondents. Under a filter, by the mail that passes it; logs hold no messages, so $source leaves them out.
// $kind text = person (one of person, list, robot): Which of them.
// $internal boolean?: Only those inside the organisation, or only those outside it.
// Filters: $source, $since, $until; null for none.
// $limit integer = 25: At most this many rows.
// Example: kbuild query correspondents --param internal=true
MATCH (p:Correspondent:Kbuild {kind: $kind})
WHERE $internal IS NULL OR p.internal = $internal
CALL (p) {
  WITH p WHERE coalesce($source, $since, $until) IS NULL
  RETURN p.sent AS sent, p.received AS received, p.first AS first, p.last AS last
  UNION ALL
  WITH p WHERE coalesce($source, $since, $until) IS NOT NULL
  CALL (p) {
    WITH p.days AS days, p.sent_by_day AS sent, p.received_by_day AS received WHERE $source IS NULL
    UNWIND range(0, coalesce(size(days), 0) - 1) AS i
    RETURN days[i] AS day, sent[i] AS sent, received[i] AS received
    UNION ALL
    // Those days are summed over all sources, so the mail of one is counted from its messages.
    WITH 1 AS once WHERE $source IS NOT NULL
    CALL (p) {
      MATCH (p)-[link:SENT|SENT_TO]-(d) RETURN d, link:SENT AS own
      UNION
      MATCH (p)-[:SENT]->()<-[:REPLY_TO]-(d)
      WHERE EXISTS { (d)-[:SENT_TO]->(:MailingList) } OR NOT EXISTS { (d)-[:SENT_TO]->() }
      RETURN d, false AS own
    }
    WITH d, own WHERE EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] }
    RETURN d.date AS day, toInteger(own) AS sent, toInteger(NOT own) AS received
  }
  WITH * WHERE ($since IS NULL OR day >= $since) AND ($until IS NULL OR day <= $until)
  WITH sum(sent) AS sent, sum(received) AS received, min(day) AS first, max(day) AS last
  WHERE sent + received > 0
  RETURN sent, received, first, last
}
WITH * ORDER BY sent DESC, received DESC, p.id LIMIT $limit
RETURN p.name AS name, p.addresses[..3] AS addresses, p.internal AS internal, sent, received, first, last, p.id AS id
