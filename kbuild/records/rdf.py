"""The namespaces that reading and writing RDF share."""

BASE = "https://kbuild.invalid/"  # a reserved name, which is nobody's address
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
PROV = "http://www.w3.org/ns/prov#"
DCTERMS = "http://purl.org/dc/terms/"
KBUILD = f"{BASE}terms#"
PREFIXES = {
    "rdf": RDF, "rdfs": RDFS, "owl": OWL, "xsd": XSD, "skos": SKOS, "prov": PROV, "dcterms": DCTERMS, "kbuild": KBUILD
}  # fmt: skip
VOCABULARY = "vocabulary: "  # begins the evidence of an `IS_A` that a file gave

# What `export` writes, with the suffixes of each kind, and the parts of its RDF.
EXPORT_KINDS = {
    "turtle": ("ttl", "turtle"),
    "ntriples": ("nt",),
    "rdfxml": ("rdf", "owl", "xml"),
    "jsonld": ("jsonld", "json"),
    "graphml": ("graphml",),
    "csv": ("csv", ""),
}
PARTS = ("loaded", "concepts", "associations", "topics", "taxonomy", "schema", "facts")
