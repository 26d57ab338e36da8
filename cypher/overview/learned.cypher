// What has been learned, and whether the graph has changed since.
// Example: kbuild query learned
MATCH (learning:Learning:Kbuild)
RETURN learning.name AS result, learning.size AS size, learning.stale AS stale, learning.command AS command
ORDER BY result
LIMIT 100
