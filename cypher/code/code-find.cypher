// Classes, modules and functions whose name begins like this.
// $name text: What to look for.
// $limit integer = 10: At most this many rows.
// Example: kbuild query code-find --param name=Chargin
WITH toLower(last(split(trim($name), '.'))) AS typed
MATCH (c:Code:Kbuild)
WHERE c.folded STARTS WITH left(typed, 3)
WITH c, size([n IN range(1, size(c.folded)) WHERE typed CONTAINS substring(c.folded, n - 1, 2)]) AS shared, typed
RETURN c.qualified AS name, c.kind AS kind, c.language AS language, c.id AS id
ORDER BY 1.0 * shared / (size(typed) + size(c.folded)) DESC, c.kind, name, id
LIMIT $limit
