// The topics, from the root down; `kbuild learn topics` finds them. Until then, the leading concepts.
// Example: kbuild browser
CALL () {
  MATCH (part:Topic:Kbuild)-[link:SUBTOPIC_OF]->(whole)
  WHERE part.network IN ['documents', 'messages', 'correspondents', 'classes']
  RETURN part, link, whole
  ORDER BY part.network <> 'documents', part.level, part.size DESC, part.id LIMIT 20
  UNION ALL
  MATCH (whole:Concept:Kbuild)
  WHERE whole.salience IS NOT NULL
    AND NOT EXISTS { (t:Topic:Kbuild {level: 1}) WHERE t.network IN ['documents', 'messages', 'correspondents', 'classes'] }
  WITH whole ORDER BY whole.salience DESC, whole.id LIMIT 6
  MATCH (whole)-[link:ASSOCIATED_WITH]->(part) WHERE link.rank <= 2
  RETURN part, link, whole
}
RETURN part, link, whole
LIMIT 20
