// The learned groups of like predicates, those with the most facts first.
// $like text?: Only the group with this predicate or key.
// $limit integer = 200: At most this many rows.
// Example: kbuild query relations
MATCH (r:Relation:Kbuild)
WHERE $like IS NULL OR any(name IN r.predicates + r.key WHERE toLower(name) = toLower($like))
WITH r ORDER BY r.position LIMIT $limit
RETURN r.key AS key, r.name AS name, r.size AS size, r.facts AS facts, r.predicates AS predicates, r.id AS id
