"""What `learn languages` keeps beside the space itself."""

from msgspec import Struct

RESULT = "aligned languages"
COMMAND = "learn languages"


class Dimension(Struct, frozen=True):
    correlation: float
    words: dict[str, list[str]]  # by language


class Lexicon(Struct, frozen=True):
    """For each stem of each language, its nearest words of the main language in the shared space."""

    main: str
    texts: int  # that it was learned from, in each language
    words: dict[str, dict[str, str]]  # by language and stem, with spaces between; those of `main` are empty
    dimensions: list[Dimension]  # the leading ones
