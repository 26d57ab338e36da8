// The group that something is or is in, with the ids of that group and of all above it.
// $node node: A group or a member, or the concept with a member's name.
// Example: kbuild query group-of --param node=people/all
MATCH (n:Kbuild {id: $node})
CALL (n) {
  MATCH (member:Kbuild {id: coalesce(n.unit, n.id)}) RETURN member
  UNION
  MATCH (n)<-[:KNOWN_AS]-(member:Correspondent) RETURN member
  UNION
  MATCH (member:Item:Kbuild {name: n.name}) WHERE n:Concept RETURN member
  UNION
  MATCH (member:Code:Kbuild {folded: toLower(n.name)}) WHERE n:Concept RETURN member
}
MATCH (member)-[:IN_TOPIC*0..1]->(t:Topic)-[:SUBTOPIC_OF*0..100]->(above)
WHERE t = n OR t.network IN ['people', 'items', 'code']
WITH member, t, above ORDER BY above.level
RETURN t.key AS key, t.name AS name, t.id AS id, collect(above.id) AS within, member.id AS member
ORDER BY key, member
LIMIT 10
