// The relations that `learn schema` found, with their cardinalities.
// $limit integer = 1000: At most this many rows.
// Example: kbuild query schema
MATCH (a:Category:Kbuild)-[r:RELATES_TO]->(b:Category:Kbuild)
RETURN a.name AS source, b.name AS target, r.cardinality AS cardinality, r.score AS score, r.share AS share,
       r.documents AS documents, r.rank AS rank, r.predicate AS predicate
ORDER BY source, rank
LIMIT $limit
