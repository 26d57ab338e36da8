// Who says so: the best attested facts, with their statements and documents. Click a statement to read its sentence.
// Example: kbuild browser
MATCH (a:Concept:Kbuild)-[fact:FACT]->(b:Kbuild)
WITH a, fact, b ORDER BY fact.count DESC, fact.confidence DESC, a.id, b.id LIMIT 3
CALL (a, fact, b) {
  MATCH claim = (a)<-[:SUBJECT]-(said:Statement {predicate: fact.predicate, fact: true})-[:OBJECT]->(b)
  MATCH origin = (said)-[:STATED_IN]->()
  RETURN claim, origin ORDER BY said.id LIMIT 2
}
RETURN fact, claim, origin
LIMIT 6
