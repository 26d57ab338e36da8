// The groups with this key or name.
// $name text: A key such as people/2.1, or a name.
// Example: kbuild query topic-lookup --param name=people/all
CALL () {
  MATCH (n:Topic:Kbuild {key: toLower($name)}) RETURN n
  UNION
  MATCH (n:Topic:Kbuild {name: $name}) RETURN n
}
RETURN n.name AS name, n.key AS key, n.id AS id
ORDER BY n.level DESC, id
LIMIT 10
