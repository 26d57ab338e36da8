// How much the graph holds.
// Example: kbuild query counts
RETURN COUNT { (:Document:Kbuild) } AS documents,
       COUNT { (:Concept:Kbuild) } AS concepts,
       COUNT { (:Statement:Kbuild) } AS statements,
       COUNT { (:Concept:Kbuild)-[:FACT]->(:Kbuild) } AS facts,
       COUNT { (:Concept:Kbuild)-[:ASSOCIATED_WITH]->(:Kbuild) } AS associations
LIMIT 1
