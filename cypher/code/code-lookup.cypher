// The classes, modules and functions whose qualified name ends in this, in any letter case.
// $name text: The name.
// $limit integer = 10: At most this many rows.
// Example: kbuild query code-lookup --param name=Berth
WITH replace(replace(replace(trim($name), '()', ''), '#', '.'), '/', '.') AS name
MATCH (c:Code:Kbuild {folded: toLower(last(split(name, '.')))})
USING INDEX c:Code(folded)
WITH c, '.' + name AS typed, '.' + replace(replace(c.qualified, '#', '.'), '/', '.') AS full
WHERE toLower(full) ENDS WITH toLower(typed)
RETURN c.qualified AS name, c.kind AS kind, c.language AS language, full ENDS WITH typed AS exact, c.id AS id,
       CASE WHEN full ENDS WITH typed THEN 8 ELSE 0 END + CASE WHEN full = typed THEN 4 ELSE 0 END
         + CASE c.kind WHEN 'class' THEN 2 WHEN 'module' THEN 1 ELSE 0 END AS closeness
ORDER BY closeness DESC, name, id
LIMIT $limit
