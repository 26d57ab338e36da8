"""The author's own words in a message: no quotes, greeting, signature, footer, disclaimer, pasted log or code."""

from kbuild.extract.mail.closings import without_closing, without_greeting
from kbuild.extract.mail.pastes import without_pastes
from kbuild.extract.mail.quotes import without_quotes

__all__ = ["own_words", "without_pastes"]


def own_words(body: str, author: str = "") -> str:
    """Return what the author wrote, in its own lines. `author` is the name that they may sign with.

    >>> own_words("Hi Omar,\\n\\n> Is the ferry late?\\nIt left an hour ago.\\n\\nBest,\\nAda", "Ada Byrne")
    'It left an hour ago.'
    """
    lines = without_greeting(without_quotes(body))
    return "\n".join(without_pastes(without_closing(lines, author))).strip()
