// One concept: its names, why they are one, and how much it is spoken of.
// $concept concept: The concept.
// Filters: $source, $since, $until; null for none.
// Example: kbuild query concept --param concept=VMI
MATCH (c:Concept:Kbuild {id: $concept})
CALL (c) {
  MATCH (c)<-[m:MENTIONS]-(d:Document:Kbuild)
  WHERE ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  RETURN count(d) AS documents, sum(m.count) AS mentions, min(d.date) AS first, max(d.date) AS last
}
RETURN c.name AS name, c.kind AS kind, c.aliases AS aliases, coalesce(c.merges, []) AS merges,
       documents, mentions, first, last, c.salience AS salience, c.definition AS definition, c.iri AS iri, c.id AS id
LIMIT 1
