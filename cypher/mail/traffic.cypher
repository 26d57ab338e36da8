// People's mail over time, from mailboxes and logs. Without $person, a message is received once for each recipient.
// $person correspondent?: Only this correspondent's mail.
// $unit text?: day, week, month, quarter or year; unless given, chosen to suit the span.
// Filters: $since, $until; null for none.
// $limit integer = 1000: At most this many rows.
// Example: kbuild query traffic --param unit=month
CALL () {
  MATCH (p:Kbuild {id: $person}) RETURN p
  UNION ALL
  MATCH (p:Correspondent:Kbuild {kind: 'person'}) WHERE $person IS NULL RETURN p
}
WITH p.days AS days, p.sent_by_day AS sent, p.received_by_day AS received
UNWIND range(0, size(days) - 1) AS i
WITH days[i] AS day, sum(sent[i]) AS sent, sum(received[i]) AS received
WHERE ($since IS NULL OR day >= $since) AND ($until IS NULL OR day <= $until)
WITH collect([day, sent, received]) AS found, duration.inDays(min(day), max(day)).days AS span
WITH found, coalesce($unit, CASE WHEN span < 32 THEN 'day' WHEN span < 200 THEN 'week' WHEN span < 1500 THEN 'month' ELSE 'year' END) AS unit
UNWIND found AS one
RETURN date.truncate(unit, one[0]) AS period, unit, sum(one[1]) AS sent, sum(one[2]) AS received
ORDER BY period
LIMIT $limit
