// Where the leading concept is spoken of: four documents, and the concepts that each dwells on.
// Example: kbuild browser
MATCH (c:Concept:Kbuild)
WHERE c.salience IS NOT NULL
WITH c ORDER BY c.salience DESC, c.id LIMIT 1
MATCH (c)<-[about:MENTIONS]-(d:Document:Kbuild)
WITH c, about, d ORDER BY about.count DESC, d.id LIMIT 4
CALL (d) {
  MATCH (d)-[mention:MENTIONS]->(other:Kbuild)
  RETURN mention, other ORDER BY mention.count DESC, other.id LIMIT 4
}
RETURN c, about, d, mention, other
LIMIT 16
