// The correspondents who bear the name of a concept.
// $concept concept: The concept.
// $limit integer = 10: At most this many rows.
// Example: kbuild query known-as --param concept="Maren Tolliver"
MATCH (:Concept:Kbuild {id: $concept})<-[k:KNOWN_AS]-(p:Correspondent:Kbuild)
RETURN p.name AS name, p.addresses[0] AS address, k.score AS score, p.id AS id
ORDER BY score DESC, id
LIMIT $limit
