"""RDF files and tables of triples."""

from kbuild.store.schema.declarations import Node, Property

DATASET = Node(
    "Dataset",
    "An RDF file or a table of triples; see [RDF](rdf.md).",
    "#B8A88A",
    {
        "name": Property("string", "The file's name."),
        "path": Property("string", "The absolute path."),
        "format": Property("string", "`rdf` or `table`."),
        "triples": Property("integer", "How many distinct triples, or rows, it has."),
    },
)
RDF_PART = Node(
    "RdfPart",
    "A piece of an RDF file as it was loaded, which `export` gives back.",
    "#CFC6B8",
    {
        "name": Property("string", "The file's name and the piece's number."),
        "position": Property("integer", "Its place in the file, from 0."),
        "text": Property("string", "Its triples, as N-Triples."),
    },
)
NODES = (DATASET, RDF_PART)
