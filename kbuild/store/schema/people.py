"""Who writes to whom, and the ends of plain links."""

from kbuild.store.schema.declarations import Node, Property, Subtype

PERIOD = {"first": Property("date", "The earliest day."), "last": Property("date", "The latest day.")}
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
        **PERIOD,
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
