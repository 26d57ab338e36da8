// The tree that `learn groups` found, parents first.
// $of text?: Only the groups of people, items or code.
// $limit integer = 1000: At most this many rows.
// Example: kbuild query groups --param of=people
MATCH (t:Topic:Kbuild)
WHERE t.network IN ['people', 'items', 'code'] AND ($of IS NULL OR t.network = $of)
WITH t ORDER BY t.network DESC, t.position LIMIT $limit
RETURN t.key AS key, t.level AS level, t.name AS name, t.size AS size, t.central AS central, t.keywords AS keywords,
       t.distinctive AS distinctive, head([(t)-[:SUBTOPIC_OF]->(parent) | parent.key]) AS parent, t.id AS id
