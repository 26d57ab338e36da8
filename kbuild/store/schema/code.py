"""Source code and its authors."""

from kbuild.store.schema.declarations import Node, Property, Subtype

CODE = Node(
    "Code",
    "A module, class or function; see [source code](code.md). A top-level class or a module is a *unit*.",
    "#B8B5E1",
    {
        "name": Property("string", "The simple name; of a module, the qualified name."),
        "qualified": Property("string", "The qualified name."),
        "folded": Property("string", "The last part of that in lower case, for looking it up."),
        "kind": Property("string", "`module`, `class` or `function`."),
        "form": Property("string", "As `kind`, but a class may be an `interface`, `enum`, `struct` or other `type`."),
        "language": Property("string", "The programming language."),
        "summary": Property("string", "The first sentence of its comment."),
        "path": Property("string", "The file; of a package that is spread over files, the folder."),
        "line": Property("integer", "The line of its name, from 1."),
        "lines": Property("integer", "How many lines it has."),
        "generated": Property("boolean", "It is generated, and is here only because other code uses it."),
        "unit": Property("string", "The `id` of the unit that it is, or is in."),
        "pagerank": Property("float", "Of a unit: PageRank on `DEPENDS_ON`."),
        "cycle": Property("string", "Units that all depend on each other share this value."),
    },
    subtypes={
        "module": Subtype("Module", "#9D99D6"),
        "class": Subtype("Class", "#8FB8ED"),
        "function": Subtype("Function", "#CFE0F7"),
    },
    indexed=("folded", "pagerank", "cycle"),
)
AUTHOR = Node(
    "Author",
    "One address that committed to the code, after the checkout's .mailmap.",
    "#F4B393",
    {
        "name": Property("string", "The name in the latest commit."),
        "address": Property("string", "In lower case."),
        "files": Property("integer", "To how many of the files."),
    },
)
