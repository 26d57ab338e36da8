// What each source gave. Duplicates are further copies of its documents, wherever they lie.
// $limit integer = 1000: At most this many rows.
// Example: kbuild query sources
MATCH (s:Source:Kbuild)
CALL (s) {
  MATCH (s)<-[:IN_SOURCE]-(d:Document:Kbuild)
  RETURN count(d) AS documents, sum(size(d.copies)) AS duplicates
}
RETURN s.path AS source, s.files AS files, documents, duplicates,
       coalesce(size(s.skipped_paths), 0) AS skipped, s.missing AS missing
ORDER BY source
LIMIT $limit
