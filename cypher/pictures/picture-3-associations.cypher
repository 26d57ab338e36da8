// A map of the subject matter: the leading concepts, each with its two closest associates.
// Example: kbuild browser
MATCH (a:Concept:Kbuild)
WHERE a.salience IS NOT NULL
WITH a ORDER BY a.salience DESC, a.id LIMIT 7
MATCH (a)-[association:ASSOCIATED_WITH]->(b:Kbuild)
WHERE association.rank <= 2
RETURN a, association, b
ORDER BY a.id, association.rank
LIMIT 14
