// How much source code the graph holds.
// Example: kbuild query code-counts
RETURN COUNT { (:Module:Kbuild) } AS modules, COUNT { (:Class:Kbuild) } AS classes, COUNT { (:Function:Kbuild) } AS functions
LIMIT 1
