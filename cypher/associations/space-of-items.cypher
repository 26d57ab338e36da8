// The concepts that mark some documents, classes or correspondents, each with the two others that it most often shares
// one of them with.
// $items node[]: The documents, classes or correspondents. Of more than 500, an even sample is read.
// $limit integer = 14 (up to 50): At most this many concepts.
// Example: kbuild query space-of-items --param items=ElectricFerry --param items=ChargingStation
UNWIND range(0, size($items) - 1, size($items) / 501 + 1) AS place
MATCH (item:Kbuild {id: $items[place]})
MATCH (item)-[:SENT*0..1]->(text)-[:MENTIONS]->(c)
WITH c, collect(DISTINCT text.id) AS texts
WITH c, texts, size(texts) AS count
// Often here, and seldom elsewhere.
ORDER BY count * sqrt(1.0 * count / CASE WHEN c.documents > count THEN c.documents ELSE count END) DESC, c.salience DESC, c.id
LIMIT CASE WHEN $limit < 50 THEN $limit ELSE 50 END
WITH collect({c: c, texts: texts}) AS leading
UNWIND leading AS one
RETURN one.c.name AS name, one.c.kind AS kind, size(one.texts) AS count,
       COLLECT {
         UNWIND leading AS other
         WITH other, size([text IN one.texts WHERE text IN other.texts]) AS shared
         WHERE other.c <> one.c AND shared > 0
         RETURN other.c.id ORDER BY shared / sqrt(size(other.texts)) DESC, other.c.id LIMIT 2
       } AS associates, one.c.id AS id
