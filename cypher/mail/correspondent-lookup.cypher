// The correspondents with exactly this name or address, and then those with some of its words.
// $name text: A name or an address.
// $limit integer = 10: At most this many rows.
// Example: kbuild query correspondent-lookup --param name="Maren Tolliver"
WITH [word IN split(replace(replace(left($name, 300), '\\', ' '), '"', ' '), ' ') WHERE word <> ''] AS words
WITH reduce(text = '""', word IN words | text + ' "' + word + '"') AS terms
CALL db.index.fulltext.queryNodes('kbuild_correspondent_search', terms, {limit: 200}) YIELD node AS p, score
WHERE p:Kbuild
WITH p, score, any(alias IN p.aliases WHERE toLower(alias) = toLower($name)) AS exact
RETURN p.name AS name, p.addresses[0] AS address, p.sent AS sent, exact, p.id AS id
ORDER BY exact DESC, score DESC, sent DESC, id
LIMIT $limit
