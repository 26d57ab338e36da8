// The members of a group and of all groups below it, each with its own group.
// $group node: A group by key, name or id.
// Filters: $source, $since, $until; null for none.
// $limit integer = 1000: At most this many rows.
// Example: kbuild query members --param group=people/all
MATCH (:Kbuild {id: $group})<-[:SUBTOPIC_OF*0..100]-(own)<-[membership:IN_TOPIC]-(member)
WHERE ($since IS NULL OR coalesce(member.date, member.last) >= $since) AND ($until IS NULL OR coalesce(member.date, member.first) <= $until)
  AND ($source IS NULL OR EXISTS { (member)-[:SENT*0..1]->()-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
WITH member, membership, own ORDER BY own.position, membership.score DESC, member.id LIMIT $limit
RETURN coalesce(member.qualified, member.name) AS name, own.key AS group, membership.score AS score, member.id AS id
