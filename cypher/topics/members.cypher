// The members of a group and of all groups below it, each with its own group.
// $group node: A group by key, name or id.
// $limit integer = 1000: At most this many rows.
// Example: kbuild query members --param group=people/all
MATCH (:Kbuild {id: $group})<-[:SUBTOPIC_OF*0..]-(own)<-[membership:IN_TOPIC]-(member)
WITH member, membership, own ORDER BY own.position, membership.score DESC, member.id LIMIT $limit
RETURN coalesce(member.qualified, member.name) AS name, own.key AS group, membership.score AS score, member.id AS id
