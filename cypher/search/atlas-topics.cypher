// The top-level topics, each with the ids of all items in it. The atlas is coloured by them.
// $of text = documents: documents, messages, correspondents or classes.
// $limit integer = 1000: At most this many rows.
// Example: kbuild query atlas-topics
MATCH (t:Topic:Kbuild {level: 1, network: $of})
WITH t ORDER BY t.position LIMIT $limit
RETURN t.name AS name, t.key AS key, t.id AS id,
       COLLECT { MATCH (t)<-[:SUBTOPIC_OF*0..100]-()<-[:IN_TOPIC]-(item) RETURN DISTINCT item.id AS id ORDER BY id } AS items
