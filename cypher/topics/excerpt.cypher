// How a document begins, or the summary of a class.
// $item node: A document or class by id.
// Example: kbuild query excerpt --param item=varrow.fleet.Ferry
MATCH (n:Kbuild {id: $item})
RETURN n.name AS name, coalesce(left(n.text, 500), n.summary) AS text
LIMIT 1
