// The topics and groups with this id, key or name, the closest first.
// $name text: A key such as people/2.1; a topic's key without its tree, such as 2.1; or a name.
// Example: kbuild query topic-lookup --param name=people/all
CALL () {
  MATCH (n:Kbuild {id: $name}) WHERE n:Topic RETURN n, 9 AS closeness
  UNION
  UNWIND range(0, 4) AS place
  MATCH (n:Topic:Kbuild {key: ['', 'documents/', 'messages/', 'correspondents/', 'classes/'][place] + toLower($name)})
  RETURN n, 8 - place AS closeness
  UNION
  MATCH (n:Topic:Kbuild) WHERE toLower(n.name) = toLower($name)
  RETURN n, CASE n.name WHEN $name THEN 2 ELSE 1 END AS closeness
}
WITH n, max(closeness) AS closeness
RETURN n.name AS name, n.key AS key, n.network AS of, closeness, n.id AS id
ORDER BY closeness DESC, n.level DESC, id
LIMIT 10
