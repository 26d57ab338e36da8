// The busiest correspondents.
// $kind text = person: person, list or robot.
// $internal boolean?: Only those inside the organisation, or only those outside it.
// $limit integer = 25: At most this many rows.
// Example: kbuild query correspondents --param internal=true
MATCH (p:Correspondent:Kbuild {kind: $kind})
WHERE $internal IS NULL OR p.internal = $internal
WITH p ORDER BY p.sent DESC, p.received DESC, p.id LIMIT $limit
RETURN p.name AS name, p.addresses[..3] AS addresses, p.internal AS internal, p.sent AS sent, p.received AS received,
       p.first AS first, p.last AS last, p.id AS id
