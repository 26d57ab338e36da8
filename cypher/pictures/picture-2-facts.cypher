// Who does what to whom: the best attested fact between each pair of leading names.
// Example: kbuild browser
MATCH (a:Concept:Kbuild)
WHERE a.salience IS NOT NULL AND a.kind <> 'term'
WITH a ORDER BY a.salience DESC, a.id LIMIT 30
WITH collect(a) AS leading
UNWIND leading AS a
MATCH (a)-[fact:FACT]-(b)
WHERE b IN leading AND a.id < b.id
WITH a, b, fact ORDER BY fact.count DESC, fact.confidence DESC, fact.predicate
WITH a, b, collect(fact)[0] AS fact
RETURN a, fact, b
ORDER BY fact.count DESC, a.id, b.id
LIMIT 12
