// Where the items lie on the map that `kbuild atlas` laid out.
// $of text = documents: documents, messages, correspondents or classes.
// $limit integer = 1000: At most this many rows.
// Example: kbuild query places --limit 5
MATCH (:Atlas:Kbuild {name: $of})-[place:PLACES]->(item)
RETURN item.name AS name, place.x AS x, place.y AS y, item.id AS id
ORDER BY id
LIMIT $limit
