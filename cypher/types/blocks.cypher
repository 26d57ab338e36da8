// The block matrix: how many facts of each group of predicates lead from one type to another.
// $limit integer = 40: At most this many rows.
// Example: kbuild query blocks
MATCH (a:Type:Kbuild)-[block:BLOCK]->(b:Type:Kbuild)
WITH a, block, b ORDER BY block.facts DESC, a.position, block.relation, b.position LIMIT $limit
RETURN a.name AS subjects, block.predicate AS predicate, b.name AS objects, block.facts AS facts,
       a.key AS subject_type, block.relation AS relation, b.key AS object_type
