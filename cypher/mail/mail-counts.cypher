// How much of the graph comes from mail, logs and tables of links.
// Example: kbuild query mail-counts
RETURN COUNT { (:Message:Kbuild) } AS messages,
       COUNT { (:Correspondent:Kbuild) } AS correspondents,
       COUNT { (:Item:Kbuild) } AS items
LIMIT 1
