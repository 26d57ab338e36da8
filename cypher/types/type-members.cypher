// The members of the learned types, those with the most facts first.
// $type text?: Only of the type with this key or id.
// $concept concept?: Only of this concept's type.
// $limit integer = 40: At most this many rows.
// Example: kbuild query type-members --param type=types/1
MATCH (t:Type:Kbuild)
WHERE ($type IS NULL OR toLower($type) IN [t.key, t.id])
  AND ($concept IS NULL OR EXISTS { (:Concept:Kbuild {id: $concept})-[:HAS_TYPE]->(t) })
MATCH (t)<-[membership:HAS_TYPE]-(member)
WITH t, membership, member ORDER BY t.position, membership.facts DESC, member.name, member.id LIMIT $limit
RETURN member.name AS name, t.key AS type, membership.facts AS facts, membership.variant_of AS variant_of, member.id AS id
