// The facts and associates of one concept. Type a name between the quotes, or leave it to the leading one.
// Example: kbuild browser
WITH '' AS name
MATCH (c:Concept:Kbuild)
WHERE c.salience IS NOT NULL AND (name = '' OR any(alias IN c.aliases WHERE toLower(alias) = toLower(name)))
WITH c ORDER BY c.salience DESC, c.id LIMIT 1
MATCH (c)-[link:FACT|ASSOCIATED_WITH]-(other:Kbuild)
WHERE link:FACT OR (startNode(link) = c AND link.rank <= 5)
WITH c, other, link ORDER BY link:FACT DESC, link.count DESC, link.predicate
WITH c, other, collect(link)[0] AS link
RETURN c, link, other
ORDER BY link.count DESC, other.salience DESC, other.id
LIMIT 12
