// What has been learned, and whether the graph has changed since.
// Example: kbuild query learned
MATCH (root:Topic:Kbuild {level: 0})
RETURN 'groups of ' + root.network AS result, root.size AS members, root.stale AS stale
ORDER BY result
LIMIT 100
