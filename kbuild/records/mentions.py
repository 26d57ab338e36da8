"""Where a text speaks of something."""

from msgspec import Struct

TERM = "term"
KINDS = ("person", "organization", "place", "event", "product", "other", TERM)
FIRST_NAME, SURNAME, INITIALS, HEAD = "first", "last", "initials", "head"


class Mention(Struct, kw_only=True):
    """A name, a term, or a pronoun or phrase that was resolved to one. Linking decides which concept it is."""

    start: int
    end: int
    sentence: int
    surface: str  # as written
    form: str  # the fullest name that its document gives the entity, or a term's dictionary form
    kind: str  # one of KINDS
    sure: bool = False  # the text bears the kind out; else it is the recogniser's guess
    anaphor: bool = False  # a pronoun, or a phrase such as "the company"
    antecedent: int | None = None  # of an anaphor: the position of the name or term that it stands for
    # FIRST_NAME or SURNAME, when that is all the document gives of a person's name. INITIALS for an acronym that it
    # does not spell out, and uses without an article like the name of a company. HEAD for the "cable" of "USB cable",
    # whose form takes in the name before it.
    partial: str = ""


def word_set(words: str) -> frozenset[str]:
    """A word list. An underscore joins the words of one entry."""
    return frozenset(word.replace("_", " ") for word in words.split())
