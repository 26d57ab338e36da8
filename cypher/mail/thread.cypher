// The messages of a thread, each below the one that it answers, in their authors' own words.
// $message thread: A Message-ID, a message's id, or part of a subject.
// Filters: $source, $since, $until; null for none.
// $limit integer = 200: At most this many rows.
// Example: kbuild query thread --param message="Cracked blade"
MATCH (given:Kbuild {id: $message})
MATCH (d:Document {thread: given.thread})
WHERE d:Kbuild AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
MATCH line = (d)-[:REPLY_TO*0..10000]->(top)
WHERE NOT EXISTS { (top)-[:REPLY_TO]->() }
WITH d, length(line) AS depth, [one IN reverse(nodes(line)) | [coalesce(one.sent_at.epochSeconds, 0), one.id]] AS place
ORDER BY place LIMIT $limit
RETURN depth, d.sent_at AS sent, head([(d)<-[:SENT]-(p) | p.name]) AS author, d.name AS subject, d.text AS text,
       d.message_id AS message_id, d.id AS id
