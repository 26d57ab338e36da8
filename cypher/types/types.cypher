// The learned types, those with the most facts first.
// $limit integer = 200: At most this many rows.
// Example: kbuild query types
MATCH (t:Type:Kbuild)
WITH t ORDER BY t.position LIMIT $limit
RETURN t.key AS key, t.name AS name, t.size AS size, t.facts AS facts, t.roles AS roles, t.id AS id
