// The longest threads, or those that hold a given message or subject. With $concept, those that say most of it.
// $name text?: A Message-ID, a message's id, or part of a subject in any letter case.
// $concept concept?: Only threads in which a message mentions it.
// Filters: $source, $since, $until; null for none.
// $limit integer = 20: At most this many rows.
// Example: kbuild query threads --param name=blade
WITH coalesce(btrim($name, '<> '), '') AS key
WITH key, COLLECT { MATCH (d:Document {message_id: key}) RETURN d UNION MATCH (d:Kbuild {id: key}) RETURN d } AS named
CALL (named) {
  UNWIND named AS d RETURN d
  UNION ALL
  MATCH (d:Message:Kbuild) WHERE named = [] AND ($name IS NULL OR toLower(d.name) CONTAINS toLower($name)) RETURN d
}
WITH d WHERE d:Kbuild AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  AND ($concept IS NULL OR EXISTS { (d)-[:MENTIONS]->(:Kbuild {id: $concept}) })
WITH d.thread AS thread, count($concept) AS mentioning
MATCH (opening:Kbuild {id: thread})
MATCH (member:Document {thread: thread})
WITH opening, mentioning, count(member) AS messages, min(member.date) AS first, max(member.date) AS last
RETURN opening.name AS subject, messages, first, last, opening.message_id AS message_id, opening.id AS id
ORDER BY mentioning DESC, messages DESC, id
LIMIT $limit
