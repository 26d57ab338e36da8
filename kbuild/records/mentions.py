"""Where a text speaks of something."""

from msgspec import Struct

TERM = "term"
KINDS = ("person", "organization", "place", "event", "product", "other", TERM)


class Mention(Struct, kw_only=True):
    """A name, a term, or a pronoun or phrase that was resolved to one. Linking decides which concept it is."""

    start: int
    end: int
    sentence: int
    surface: str  # as written
    form: str  # the fullest name that its document gives the entity, or a term's dictionary form
    kind: str  # one of KINDS
    anaphor: bool = False  # a pronoun, or a phrase such as "the company"
