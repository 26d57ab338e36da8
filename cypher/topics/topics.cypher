// The trees of topics, parents first.
// $of text?: Only the topics of documents, messages, correspondents or classes.
// $under text?: Only the topic with this id, and those under it.
// $limit integer = 1000: At most this many rows.
// Example: kbuild query topics --param of=documents
WITH ['documents', 'messages', 'correspondents', 'classes'] AS kinds
UNWIND range(0, 3) AS place
MATCH (t:Topic:Kbuild {network: kinds[place]})
WHERE ($of IS NULL OR t.network = $of) AND ($under IS NULL OR EXISTS { (t)-[:SUBTOPIC_OF*0..100]->(top) WHERE top.id = $under })
WITH t ORDER BY place, t.position LIMIT $limit
RETURN t.key AS key, t.level AS level, t.name AS name, t.size AS size, coalesce(t.central, []) AS typical,
       coalesce(t.keywords, []) AS keywords, coalesce(t.distinctive, []) AS distinctive,
       head([(t)-[:SUBTOPIC_OF]->(parent) | parent.key]) AS parent, t.edited AS edited, t.network AS of, t.id AS id
