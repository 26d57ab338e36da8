// The domains of people's addresses, and which of them count as internal.
// $limit integer = 25: At most this many rows.
// Example: kbuild query domains
MATCH (p:Correspondent:Kbuild {kind: 'person'})
WHERE p.domain IS NOT NULL
WITH p.domain AS domain, count(*) AS people, sum(p.sent) AS sent, min(p.internal) AS internal
RETURN domain, internal, people, sent
ORDER BY internal DESC, people DESC, sent DESC, domain
LIMIT $limit
