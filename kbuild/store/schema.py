"""The graph's one declaration. Write queries, indexes, Browser's style and docs/schema.md are derived from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

FORMAT = 1
OWN_LABEL = "Kbuild"  # on every node that kbuild wrote
OWN_PROPERTY = "kbuild"  # true on every relationship that kbuild wrote


class Property(NamedTuple):
    type: str  # string, integer, float, boolean, date or datetime; with [] a list of them
    meaning: str


class Subtype(NamedTuple):
    label: str
    colour: str


@dataclass(frozen=True)
class Node:
    label: str
    meaning: str
    colour: str
    properties: Mapping[str, Property]
    subtypes: Mapping[str, Subtype] = field(default_factory=dict)  # a second label, by the value of `kind`
    indexed: tuple[str, ...] = ()
    searchable: tuple[str, ...] = ()  # properties of its full-text index

    @property
    def search_index(self) -> str:
        return f"kbuild_{self.label.lower()}_search"


@dataclass(frozen=True)
class Relationship:
    type: str
    start: tuple[Node, ...]
    end: tuple[Node, ...]
    meaning: str
    properties: Mapping[str, Property] = field(default_factory=dict)
    caption: str = "<type>"  # in Neo4j Browser


SOURCE = Node(
    "Source",
    "A file or folder given to `load`.",
    "#8D99AE",
    {
        "name": Property("string", "The last part of the path."),
        "path": Property("string", "The absolute path."),
        "files": Property("integer", "How many files gave something to the graph."),
        "missing": Property("boolean", "The last load did not find it, and kept what it had given before."),
        "skipped_paths": Property("string[]", "Files that were left out, wholly or in part."),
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
    "What one sentence says, whether or not it asserts it.",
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
_PERIOD = {"first": Property("date", "The earliest day."), "last": Property("date", "The latest day.")}
CORRESPONDENT = Node(
    "Correspondent",
    "A person, list or robot that sends or receives mail; see [mail](mail.md).",
    "#DA7194",
    {
        "name": Property("string", "Their usual name, else their address."),
        "addresses": Property("string[]", "In lower case, the busiest first; at most 100."),
        "aliases": Property("string[]", "Their names and addresses."),
        "merges": Property("string[]", "Why those addresses are one person's."),
        "kind": Property("string", "`person`, `list` or `robot`."),
        "domain": Property("string", "Of the first address."),
        "internal": Property("boolean", "They have an address at an internal domain."),
        "sent": Property("integer", "How many messages they wrote."),
        "received": Property("integer", "How many were sent to them, or answered them on a list."),
        **_PERIOD,
        "days": Property("date[]", "The days on which they had mail."),
        "sent_by_day": Property("integer[]", "How many they wrote on each of `days`."),
        "received_by_day": Property("integer[]", "How many they received on each."),
    },
    subtypes={"list": Subtype("MailingList", "#B5A1C9"), "robot": Subtype("Robot", "#A5ABB6")},
    searchable=("aliases",),
)
ITEM = Node(
    "Item",
    "An end of a link in a table of links.",
    "#569480",
    {"name": Property("string", "As the table spells it.")},
    indexed=("name",),
)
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
TOPIC = Node(
    "Topic",
    "A group that `learn groups` found; see [groups](groups.md).",
    "#FFD86E",
    {
        "name": Property("string", "Its central members and its subjects."),
        "key": Property("string", "Its place in the tree, as in `people/2.1`. Larger groups come first."),
        "network": Property("string", "`people`, `items` or `code`."),
        "level": Property("integer", "0 for the root of a tree."),
        "position": Property("integer", "Its row in the printed tree, from 0."),
        "size": Property("integer", "How many members it has, with those of its subtopics."),
        "central": Property("string[]", "The names of its central members."),
        "keywords": Property("string[]", "The concepts that its texts are most about."),
        "distinctive": Property("string[]", "Those that set it apart from its siblings."),
        "stale": Property("boolean", "On a root: the network has changed since it was learned."),
    },
    indexed=("key", "name", "level"),
)
KNOWLEDGE_BASE = Node(
    "KnowledgeBase",
    "The one node that tells whether the graph is complete.",
    "#A5ABB6",
    {
        "name": Property("string", "`kbuild`."),
        "owner": Property("string", "The `id` in kbuild.toml."),
        "format": Property("integer", "The version of this schema."),
        "complete": Property("boolean", "False from the start of a load that changes something until its end."),
        "fingerprint": Property("string", "Changes whenever the sources or settings behind the graph do."),
        "size": Property("integer", "How many nodes and relationships the last complete write left."),
        "writing": Property("boolean", "A load has begun to write and has not finished."),
        "load": Property("string", "The load that may write now."),
    },
)
NODES = {node.label: node for node in (SOURCE, DOCUMENT, CONCEPT, STATEMENT, CORRESPONDENT, ITEM, CODE, AUTHOR, TOPIC)}

_WEIGHT = {"weight": Property("integer", "How often it is written.")}
_RELATIONSHIPS = (
    Relationship("IN_SOURCE", (DOCUMENT, CODE), (SOURCE,), "The source holds a copy of the document, or the unit."),
    Relationship(
        "MENTIONS",
        (DOCUMENT, CODE),
        (CONCEPT,),
        "The document names the concept or refers to it by a pronoun, or the unit's names and comments hold it.",
        {
            "count": Property("integer", "How often."),
            "offsets": Property("integer[]", "Where each mention starts in a document."),
        },
    ),
    Relationship(
        "ASSOCIATED_WITH",
        (CONCEPT,),
        (CONCEPT,),
        "The end is among the start's best associates; see [associations](associations.md).",
        {
            "weight": Property("float", "The score of the measure."),
            "count": Property("integer", "How many contexts hold both."),
            "rank": Property("integer", "Its place in the start's list, from 1."),
        },
        caption="{weight}",
    ),
    Relationship(
        "FACT",
        (CONCEPT,),
        (CONCEPT,),
        "At least one sentence asserts it. Negated, hedged and conditional statements give none.",
        {
            "predicate": Property("string", "Active voice, dictionary form."),
            "count": Property("integer", "How many different sentences assert it."),
            "confidence": Property("float", "From 0 to 1."),
        },
        caption="{predicate}",
    ),
    Relationship("SUBJECT", (STATEMENT,), (CONCEPT,), "The statement's subject, if that is a concept."),
    Relationship("OBJECT", (STATEMENT,), (CONCEPT,), "The statement's object, if that is a concept."),
    Relationship("STATED_IN", (STATEMENT,), (DOCUMENT,), "The document that holds the sentence."),
    Relationship("SENT", (CORRESPONDENT,), (DOCUMENT,), "The real author of the message."),
    Relationship(
        "SENT_TO",
        (DOCUMENT,),
        (CORRESPONDENT,),
        "A recipient of the message.",
        {"field": Property("string", "`to`, `cc` or `bcc`.")},
    ),
    Relationship("REPLY_TO", (DOCUMENT,), (DOCUMENT,), "The message's parent, else its nearest ancestor that is here."),
    Relationship("ATTACHED_TO", (DOCUMENT,), (DOCUMENT,), "The document came with the message."),
    Relationship(
        "WROTE_TO",
        (CORRESPONDENT,),
        (CORRESPONDENT,),
        "One person addressed another, or answered them on a list.",
        {
            "count": Property("integer", "In how many messages."),
            "weight": Property("float", "The same, with a message to n people counting 1/n."),
            **_PERIOD,
        },
        caption="{count}",
    ),
    Relationship(
        "LINKS_TO",
        (ITEM,),
        (ITEM,),
        "Rows of tables of links lead from the start to the end.",
        {
            "weight": Property("float", "The sum of their weights, which are 1 unless given."),
            "count": Property("integer", "How many rows."),
            **_PERIOD,
        },
        caption="{weight}",
    ),
    Relationship(
        "KNOWN_AS",
        (CORRESPONDENT, CODE),
        (CONCEPT,),
        "Texts call the start by the concept's name, or the class or module is named after the concept.",
        {"score": Property("float", "From 0 to 1; namesakes share it.")},
    ),
    Relationship("DECLARES", (CODE,), (CODE,), "The end is a member of the start."),
    Relationship("IMPORTS", (CODE,), (CODE,), "The module, or the main class of a file, imports the end.", _WEIGHT),
    Relationship("EXTENDS", (CODE,), (CODE,), "The class or interface extends or embeds the end.", _WEIGHT),
    Relationship("IMPLEMENTS", (CODE,), (CODE,), "The class declares that it implements the end.", _WEIGHT),
    Relationship("USES", (CODE,), (CODE,), "The end stands in it as a type or a value.", _WEIGHT),
    Relationship("CALLS", (CODE,), (CODE,), "It calls the function.", _WEIGHT),
    Relationship("REFERS_TO", (CODE, DOCUMENT), (CODE,), "Its comments, or the document, name the end.", _WEIGHT),
    Relationship(
        "DEPENDS_ON",
        (CODE,),
        (CODE,),
        "The sum of the links from inside one unit to inside another, without those of comments.",
        {**_WEIGHT, "types": Property("string[]", "The types of those links.")},
        caption="{weight}",
    ),
    Relationship(
        "AUTHORED",
        (AUTHOR,),
        (CODE,),
        "The author committed to the unit's file.",
        {
            "commits": Property("integer", "How often; for a package, summed over its files."),
            "first": Property("date", "The day of the first commit."),
            "last": Property("date", "The day of the last."),
        },
    ),
    Relationship("SAME_AS", (AUTHOR,), (CORRESPONDENT,), "The correspondent has the author's address."),
    Relationship("SUBTOPIC_OF", (TOPIC,), (TOPIC,), "The start is a part of the end."),
    Relationship(
        "IN_TOPIC",
        (CORRESPONDENT, ITEM, CODE),
        (TOPIC,),
        "The smallest group that holds the member.",
        {"score": Property("float", "How central it is there, from 0 to 1.")},
    ),
)
RELATIONSHIPS = {relationship.type: relationship for relationship in _RELATIONSHIPS}


def index_statements() -> list[str]:
    """The one constraint is on our own label, so it never binds or trips over other data in the database."""
    statements = [f"CREATE CONSTRAINT kbuild_id IF NOT EXISTS FOR (n:{OWN_LABEL}) REQUIRE n.id IS UNIQUE"]
    for node in NODES.values():
        scope = f"IF NOT EXISTS FOR (n:{node.label}) ON"
        statements += [f"CREATE INDEX kbuild_{node.label.lower()}_{name} {scope} (n.{name})" for name in node.indexed]
        if node.searchable:
            # No node has the last property; it keeps a like index of the user's from counting as this one.
            properties = ", ".join(f"n.{name}" for name in (*node.searchable, OWN_PROPERTY))
            statements.append(f"CREATE FULLTEXT INDEX {node.search_index} {scope} EACH [{properties}]")
    return statements
