// People's mail over time, from mailboxes and logs. Without $person, a message is received once for each recipient.
// Logs hold no messages, so $source leaves them out.
// $person correspondent?: Only this correspondent's mail.
// $unit text? (one of day, week, month, quarter, year): Unless given, chosen to suit the span.
// Filters: $source, $since, $until; null for none.
// $limit integer = 1000: At most this many rows.
// Example: kbuild query traffic --param unit=month
CALL () {
  MATCH (p:Kbuild {id: $person}) RETURN p
  UNION ALL
  MATCH (p:Correspondent:Kbuild {kind: 'person'}) WHERE $person IS NULL RETURN p
}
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
WITH day, sum(sent) AS sent, sum(received) AS received
WHERE day IS NOT NULL AND ($since IS NULL OR day >= $since) AND ($until IS NULL OR day <= $until)
WITH collect([day, sent, received]) AS found, duration.inDays(min(day), max(day)).days AS span,
     count(DISTINCT date.truncate('month', day)) AS months
WITH found, coalesce($unit, CASE WHEN span < 32 THEN 'day' WHEN span < 200 THEN 'week' WHEN months <= 50 THEN 'month' ELSE 'year' END) AS unit
UNWIND found AS one
RETURN date.truncate(unit, one[0]) AS period, unit, sum(one[1]) AS sent, sum(one[2]) AS received
ORDER BY period
LIMIT $limit
