"""Which spellings are one name."""

import re
import unicodedata

from kbuild.records.mentions import word_set
from kbuild.records.wordlists import LEGAL_SUFFIXES, PLACES

_ACCENTS = re.compile("[\u0300-\u036f]")
_UNSPOKEN = re.compile(r"['’]s$|['’]|(?<=\b[a-z])\. ?(?=[a-z]\b)")
_WORD = re.compile(r"\d+(?:[.,/-]\d+)+|[^\s!-/:-@\[-`{-~‐-‧]+[+#]*")


def name_words(name: str) -> tuple[str, ...]:
    """The words of a name without case, accents, punctuation or a leading article."""
    if name.isalpha() and name.isascii():
        return (name.lower(),)
    plain = name.casefold().replace("&", " and ")
    if not plain.isascii():
        plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", plain))
    words = _WORD.findall(_UNSPOKEN.sub("", plain)) or [plain]
    return tuple(words[1:] if words[0] == "the" and len(words) > 1 else words)


def without_legal_suffix(words: tuple[str, ...]) -> tuple[str, ...]:
    """The words of "Acme and Co Ltd" become those of "Acme". "Texas Corp" stays, as it is not Texas."""
    end = len(words)
    while end > 1 and (words[end - 1] in LEGAL_SUFFIXES or (words[end - 1] == "and" and end < len(words))):
        end -= 1
    return words[: end + 1] if end < len(words) and " ".join(words[:end]) in PLACES else words[:end]


def is_incorporated(words: tuple[str, ...]) -> bool:
    return len(words) > 1 and words[-1] in LEGAL_SUFFIXES


_MINOR_WORDS = word_set("of and for the on in de to")


def acronyms_of(words: tuple[str, ...]) -> set[str]:
    """The ways to abbreviate a name by its initials, in lower case."""
    if any(word[0].isdigit() for word in words if word):
        return set()
    stem = without_legal_suffix(words)
    choices = (words, stem, words[: len(stem) + 1])
    major = ([word for word in choice if word not in _MINOR_WORDS] for choice in choices)
    return {"".join(word[:1] for word in choice) for choice in (stem, *major) if len(choice) > 1}
