"""The relationships that a load makes from the sources."""

from kbuild.store.schema.code import AUTHOR, CODE
from kbuild.store.schema.datasets import DATASET, RDF_PART
from kbuild.store.schema.declarations import Property, Relationship
from kbuild.store.schema.people import CORRESPONDENT, ITEM, PERIOD
from kbuild.store.schema.texts import CONCEPT, DOCUMENT, SOURCE, STATEMENT

_WEIGHT = {"weight": Property("integer", "How often it is written.")}
RELATIONSHIPS = (
    Relationship(
        "IN_SOURCE",
        (DOCUMENT, CODE, DATASET),
        (SOURCE,),
        "The source holds a copy of the document, the unit or the dataset.",
    ),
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
        "A sentence or a loaded triple asserts it. Negated, hedged and conditional statements give none.",
        {
            "predicate": Property("string", "Active voice, dictionary form."),
            "count": Property("integer", "How many different sentences assert it."),
            "confidence": Property("float", "From 0 to 1."),
        },
        caption="{predicate}",
    ),
    Relationship("SUBJECT", (STATEMENT,), (CONCEPT,), "The statement's subject, if that is a concept."),
    Relationship("OBJECT", (STATEMENT,), (CONCEPT,), "The statement's object, if that is a concept."),
    Relationship("STATED_IN", (STATEMENT,), (DOCUMENT, DATASET), "What holds the sentence or the triple."),
    Relationship("PART_OF", (RDF_PART,), (DATASET,), "The file that the piece is of."),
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
            **PERIOD,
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
            **PERIOD,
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
)
