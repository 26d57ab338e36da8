// People who share a name and were kept apart for want of a second sign. `kbuild curate same` joins their addresses.
// $limit integer = 50: At most this many rows.
// Example: kbuild query namesakes
MATCH (p:Correspondent:Kbuild {kind: 'person'})
WHERE p.name CONTAINS ' '
WITH p ORDER BY p.sent DESC, p.id
WITH toLower(p.name) AS key, min(p.name) AS name, collect(p.addresses[0]) AS addresses, sum(p.sent) AS sent
WHERE size(addresses) > 1
RETURN name, addresses, sent
ORDER BY sent DESC, name
LIMIT $limit
