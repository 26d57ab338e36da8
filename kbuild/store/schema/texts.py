"""Documents, and the concepts and statements in them."""

from kbuild.store.schema.declarations import Node, Property, Subtype

SOURCE = Node(
    "Source",
    "A file or folder given to `load`.",
    "#8D99AE",
    {
        "name": Property("string", "The last part of the path."),
        "path": Property("string", "The absolute path."),
        "files": Property("integer", "How many files gave something to the graph."),
        "missing": Property("boolean", "The last load did not find it, and kept what it had given before."),
        "skipped_paths": Property("string[]", "Files that were skipped, wholly or in part."),
        "skipped_causes": Property("string[]", "The cause for each of `skipped_paths`."),
    },
)
OF_MESSAGES = {
    "kind": Property("string", "`message` for mail, which has the next four properties too; else absent."),
    "message_id": Property("string", "The Message-ID without brackets, else a hash of the content."),
    "sent_at": Property("datetime", "When it was sent, in UTC."),
    "thread": Property("string", "The `id` of the first message of its thread."),
    "automatic": Property("string", "`bounce`, `auto-reply`, `generated` or `spam`; absent if a person wrote it."),
}
DOCUMENT = Node(
    "Document",
    "One distinct text: a file, an attachment or a row of a table; or one message. Exact copies share the node.",
    "#D9C8AE",
    {
        "name": Property("string", "The title, else the file's name."),
        "aliases": Property("string[]", "The titles of all its copies."),
        "text": Property("string", "The text, one line a paragraph. All offsets count its characters (code points)."),
        "date": Property("date", "The earliest date that a copy gives, if any."),
        "language": Property("string", "ISO 639 code."),
        "path": Property("string", "The file of its first copy."),
        "key": Property("string", "In a table, the row's id or number."),
        "copies": Property("string[]", "The other copies, as `path` or `path#key`."),
        "metadata": Property("string[]", "Other columns and front matter of all copies, as `column=value`."),
        "pages": Property("integer[]", "The offset of each page of a PDF."),
        "paragraphs": Property("integer[]", "The offset of each paragraph."),
        "sentences": Property("integer[]", "The offset of each sentence."),
        "sequence": Property("integer[]", "Its mentions in packed form, for kbuild's own use."),
        **OF_MESSAGES,
    },
    subtypes={"message": Subtype("Message", "#E8D7B9")},
    indexed=("id", "date", "message_id", "thread"),
    searchable=("name", "text"),
)
CONCEPT = Node(
    "Concept",
    "A name or a term.",
    "#8DCC93",
    {
        "name": Property("string", "Its usual name."),
        "aliases": Property("string[]", "Every name that it goes by."),
        "merges": Property("string[]", "Why those names are one concept."),
        "kind": Property("string", "`person`, `organization`, `place`, `event`, `product`, `other` or `term`."),
        "frequency": Property("integer", "How often it is mentioned."),
        "documents": Property("integer", "In how many documents."),
        "salience": Property("float", "How much it matters to the collection; higher is more."),
        "degree": Property("integer", "How many concepts it is associated with."),
        "pagerank": Property("float", "PageRank on the associations."),
        "community": Property("string", "The `id` of the leading concept of its community of associations."),
        "iri": Property("string", "Its IRI, or its blank node, in a loaded RDF file."),
        "definition": Property("string", "Its definition there."),
    },
    subtypes={
        "person": Subtype("Person", "#F79767"),
        "organization": Subtype("Organization", "#57C7E3"),
        "place": Subtype("Place", "#FFC454"),
        "event": Subtype("Event", "#F16667"),
        "product": Subtype("Product", "#C990C0"),
    },
    indexed=("id", "name", "salience", "community"),
    searchable=("aliases",),
)
STATEMENT = Node(
    "Statement",
    "What one sentence says, whether or not it asserts it; or one loaded triple.",
    "#ECB5C9",
    {
        "name": Property("string", "The predicate with its negation and modality, for captions."),
        "subject": Property("string", "The subject in the sentence's words."),
        "predicate": Property("string", "Active voice, dictionary form."),
        "object": Property("string", "The object in the sentence's words; amounts and dates stay here."),
        "sentence": Property("string", "The sentence."),
        "start": Property("integer", "The sentence's offset in the document's `text`."),
        "end": Property("integer", "The offset just after it."),
        "page": Property("integer", "In a PDF, the sentence's page, from 1."),
        "negated": Property("boolean", "The sentence denies it."),
        "modality": Property("string", "Absent when plainly asserted; see [facts](facts.md)."),
        "speaker": Property("string", "Who is reported to say it."),
        "confidence": Property("float", "From 0 to 1."),
        "fact": Property("boolean", "It is evidence for a `FACT`."),
    },
    indexed=("predicate", "fact"),
)
