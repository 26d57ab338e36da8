"""Which spellings are one name."""

import re
import unicodedata

from kbuild.records.mentions import word_set
from kbuild.records.wordlists import LEGAL_SUFFIXES, PLACES

_ACCENTS = re.compile("[\u0300-\u036f]")
_UNSPOKEN = re.compile(r"['’]s\b|['’]|(?<=\b[a-z])\. ?(?=[a-z]\b)|(?<=\w{3})\.(?=inc$)")
_WORD = re.compile(r"\d+(?:[.,/-]\d+)+|[^\s!-/:-@\[-`{-~‐-‧]+[+#]*")
_COINED = re.compile(r"(?!Ma?c[A-Z][a-z])[^\W\d]\w*?[A-Z\d_]")
_MODEL_NUMBER = re.compile(r"[a-z]{1,5}\d{3,5}[a-z]{0,4}", re.IGNORECASE)


def is_coined(word: str) -> bool:
    """Whether a capital, digit or underscore stands inside the word, as in "USB", "MySQL" and "x86"."""
    return bool(_COINED.match(word))


def is_model_number(word: str) -> bool:
    """As in "A380"."""
    return bool(_MODEL_NUMBER.fullmatch(word))


def singular_acronym(name: str) -> str:
    """ "DVD" for "DVDs". Any other name stays as it is."""
    return name[:-1] if len(name) > 2 and name[-1] == "s" and name[:-1].isupper() and name.isalnum() else name


def name_words(name: str) -> tuple[str, ...]:
    """The words of a name without case, accents, punctuation or a leading article."""
    if name.isalpha() and name.isascii():
        return (singular_acronym(name).lower(),)
    plain = name.casefold().replace("&", " and ").replace("saint ", "st ")
    if not plain.isascii():
        plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", plain))
    is_letters = plain.replace(" ", "").isalpha()  # most names are, and need no patterns
    words = plain.split() if is_letters else _WORD.findall(_UNSPOKEN.sub("", plain)) or [plain]
    return tuple(words[1:] if words[0] == "the" and len(words) > 1 else words)


def without_legal_suffix(words: tuple[str, ...]) -> tuple[str, ...]:
    """The words of "Acme and Co Ltd" become those of "Acme". "Texas Corp" stays, as it is not Texas."""
    end = len(words)
    while end > 1 and (words[end - 1] in LEGAL_SUFFIXES or (words[end - 1] == "and" and end < len(words))):
        end -= 1
    return words[: end + 1] if end < len(words) and " ".join(words[:end]) in PLACES else words[:end]


def is_incorporated(words: tuple[str, ...]) -> bool:
    return len(words) > 1 and words[-1] in LEGAL_SUFFIXES


_REVERSIBLE = word_set("department ministry")
_MINOR_WORDS = word_set("of and for the on in de to")


def in_plain_order(words: tuple[str, ...]) -> tuple[str, ...]:
    """The words of "Department of Trade" become those of "Trade Department"."""
    for at in range(len(words) - 2):
        if words[at] in _REVERSIBLE and words[at + 1] == "of":
            return (*words[:at], *words[at + 2 :], words[at])
    return words


def acronyms_of(words: tuple[str, ...]) -> set[str]:
    """The ways to abbreviate a name by its initials, in lower case."""
    if any(word[:1].isdigit() for word in words):
        return set()
    stem = without_legal_suffix(words)
    nation = words[0] if len(words) > 2 and words[0] in ("us", "uk") else ""
    choices = {words, stem, words[: len(stem) + 1], words[bool(nation) :]}
    if words[-1] in _REVERSIBLE:
        choices.add((words[-1], *words[bool(nation) : -1]))
    choices = {stem} | {tuple(word for word in choice if word not in _MINOR_WORDS) for choice in choices}
    initials = {"".join(word[:1] for word in choice) for choice in choices if len(choice) > 1}
    return initials | {nation + letters for letters in initials}
