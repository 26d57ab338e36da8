"""The kinds of item that topics, search and the atlas work on."""

# Documents include messages. Classes include the modules that do more than hold classes.
DOCUMENTS, MESSAGES, CORRESPONDENTS, CLASSES = ITEM_KINDS = ("documents", "messages", "correspondents", "classes")
