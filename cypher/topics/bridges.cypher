// Who or what bridges two groups: members of either, or outsiders, by the weaker of their ties to the two.
// $first node: A group by key, name or id.
// $second node: Another.
// $limit integer = 10: At most this many rows.
// Example: kbuild query bridges --param first=people/1 --param second=people/2
UNWIND [$first, $second] AS side
MATCH (:Kbuild {id: side})<-[:SUBTOPIC_OF*0..100]-()<-[:IN_TOPIC]-(member)
MATCH (member)-[tie:WROTE_TO|LINKS_TO|DEPENDS_ON]-(bridge)
WHERE bridge <> member
WITH bridge, round(sum(CASE side WHEN $first THEN tie.weight ELSE 0 END), 3) AS to_first,
     round(sum(CASE side WHEN $second THEN tie.weight ELSE 0 END), 3) AS to_second
WHERE to_first > 0 AND to_second > 0
WITH * ORDER BY CASE WHEN to_first < to_second THEN to_first ELSE to_second END DESC, to_first + to_second DESC, bridge.id
LIMIT $limit
RETURN bridge.name AS name, head([(bridge)-[:IN_TOPIC]->(own) WHERE own.network IN ['people', 'items', 'code'] | own.key]) AS group, to_first, to_second, bridge.id AS id
