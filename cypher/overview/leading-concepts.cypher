// The concepts that matter most. Under a filter, salience is scaled to the share of their documents that pass it.
// $kind text?: Only concepts of this kind, such as person, organization, place or term.
// Filters: $source, $since, $until; null for none.
// $limit integer = 25: At most this many rows.
// Example: kbuild query leading-concepts --param kind=person
CALL () {
  MATCH (c:Concept:Kbuild)
  WHERE coalesce($source, $since, $until) IS NULL AND c.salience IS NOT NULL AND ($kind IS NULL OR c.kind = $kind)
  RETURN c, c.documents AS documents
  ORDER BY c.salience DESC, c.name, c.id
  LIMIT $limit
  UNION ALL
  MATCH (d:Document:Kbuild)
  WHERE coalesce($source, $since, $until) IS NOT NULL
    AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
      AND ($source IS NULL OR EXISTS { (d)-[:IN_SOURCE]->(s) WHERE $source IN [s.name, s.path] })
  MATCH (d)-[:MENTIONS]->(c)
  WITH c, count(*) AS documents
  WHERE c:Concept:Kbuild AND ($kind IS NULL OR c.kind = $kind)
  RETURN c, documents
}
RETURN c.name AS name, c.kind AS kind, documents,
       CASE c.documents WHEN 0 THEN c.salience ELSE round(c.salience * documents / c.documents, 3) END AS salience, c.id AS id
ORDER BY salience DESC, name, id
LIMIT $limit
