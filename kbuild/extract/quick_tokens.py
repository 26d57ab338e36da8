"""A text as tokens, each with a one-letter class, so that sentences and terms can be found by pattern.

n noun   a modifier   q passing adjective   v verb or adverb   C, V capitalised: as n, and as the other three
d precedes nouns   p precedes verbs   o joins names   s other stop word   S capitalised stop word
# number   . sentence end   ) closing mark   , other mark   | line break
"""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

import spacy

from kbuild.extract import quick_english
from kbuild.extract.text.mentions.lexicon import NAME_PARTICLES
from kbuild.records.mentions import word_set
from kbuild.records.plurals import singular

UNSPACED = ("zh", "ja", "th")
# Articles and the like, where nearly every noun follows one sooner or later.
NOUN_CUES = {
    "en": quick_english.NOUN_CUES,
    "es": word_set("el la los las un una unos unas del al de su sus este esta"),
    "fr": word_set("le la les l' l’ un une des du de d' d’ au aux son sa ses leur leurs ce cet cette ces"),
    "it": word_set("il lo la i gli le l' l’ un uno una un' di del della dei delle degli dell' al alla nel nella"),
    "nl": word_set("de het een van deze dit hun"),
    "pt": word_set("o a os as um uma de do da dos das no na nos nas ao pelo pela seu sua"),
}

_CHUNK = re.compile(r"\n|\S{1,200}")
_PLAIN_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_PLAIN_NUMBER = re.compile(r"[\d.,/-]*\d")
_SCRIPT_RUN = re.compile(r"[ァ-ヺー一-鿿々]+|[ぁ-ゟ]+|[A-Za-z]+|\d+|\S")
_SENTENCE_ENDS = ".!?…。！？؟।۔"
_CLOSERS = "\"'”’»)]」』"
_LONGEST_WORD = 40
_CHUNKS_KEPT = 200_000

_Piece = tuple[int, int, str, str]  # start and end in its chunk, class, form


class Tokens(NamedTuple):
    starts: list[int]
    ends: list[int]
    classes: str
    forms: list[str]  # in lower case, and in English singular


class Tokeniser:
    """spaCy's tokeniser for one language. It sees each distinct run between spaces once, and plain words not at all."""

    def __init__(self, language: str) -> None:
        self._language = language
        try:
            nlp, self._is_own = spacy.blank(language), True
        except ImportError:  # spaCy does not know the language, or needs a further package for it
            nlp, self._is_own = spacy.blank("xx"), False
        self._nlp = nlp
        self._stop_words = _stop_words(language)
        self._exceptions = getattr(nlp.tokenizer, "rules", None) or {}
        self._pieces = lru_cache(_CHUNKS_KEPT)(self._cut)

    def __call__(self, text: str) -> Tokens:
        starts, ends, classes, forms = [], [], [], []
        for chunk in _CHUNK.finditer(text):
            offset = chunk.start()
            for start, end, kind, form in self._pieces(chunk[0]):
                starts.append(offset + start)
                ends.append(offset + end)
                classes.append(kind)
                forms.append(form)
        return Tokens(starts, ends, "".join(classes), forms)

    def _cut(self, chunk: str) -> tuple[_Piece, ...]:
        pieces = [(start, start + len(token), *self._describe(token)) for start, token in self._split(chunk)]
        if len(pieces) > 1 and pieces[0][2] == ")":  # a straight quotation mark that opens
            pieces[0] = (0, pieces[0][1], ",", pieces[0][3])
        return tuple(pieces)

    def _split(self, chunk: str) -> list[tuple[int, str]]:
        if self._language == "ja" and not self._is_own:
            return [(run.start(), run[0]) for run in _SCRIPT_RUN.finditer(chunk)]
        if self._language not in UNSPACED and chunk not in self._exceptions:
            if _PLAIN_WORD.fullmatch(chunk) or _PLAIN_NUMBER.fullmatch(chunk) or len(chunk) == 1:
                return [(0, chunk)]
            if chunk[-1] == "," or (chunk[-1] == "." and chunk.islower() and _PLAIN_WORD.fullmatch(chunk[:-1])):
                return [*self._split(chunk[:-1]), (len(chunk) - 1, chunk[-1])]
        tokens: list[tuple[int, str]] = []
        for token in self._nlp.make_doc(chunk):
            # A hyphenated word is one word, whatever marks stand around it.
            if len(tokens) > 1 and tokens[-1][1] == "-" and _PLAIN_WORD.fullmatch(f"{tokens[-2][1]}-{token.text}"):
                tokens[-2:] = [(tokens[-2][0], f"{tokens[-2][1]}-{token.text}")]
            else:
                tokens.append((token.idx, token.text))
        return tokens

    def _describe(self, token: str) -> tuple[str, str]:
        word, is_english = token.lower(), self._language == "en"
        if not any(map(str.isalpha, token)) or token[0].isdigit():
            return _mark_class(token), word
        if is_english and token == word and word in quick_english.NUMBERS:
            return "#", word
        if word in self._stop_words or (is_english and word.rstrip(".") in quick_english.NO_TERMS):
            return self._stop_class(token, word), word
        if not self._is_word(token):
            return "S" if token[0].isupper() else "s", word
        kind = quick_english.word_class(word) if is_english else "n"
        if token != word:
            is_adjective_or_verb = kind != "n" and token == word.capitalize()  # as "Hewlett-Packard" and "FED" are not
            kind = "V" if is_adjective_or_verb else "C"
        return kind, singular(word) if is_english else word

    def _stop_class(self, token: str, word: str) -> str:
        if token in NAME_PARTICLES or token == "of":
            return "o"
        if word in NOUN_CUES.get(self._language, ()):
            return "d"
        if self._language == "en" and word in quick_english.VERB_CUES:
            return "p"
        return "S" if token[0].isupper() else "s"

    def _is_word(self, token: str) -> bool:
        if self._language in UNSPACED:
            return token.isalpha() and not "ぁ" <= token[0] <= "ゟ" if self._language != "th" else True
        # Short forms such as "U.S." and "Corp." keep their stops; addresses and paths are no words.
        letters = token.replace(".", "") if token[0].isupper() and token[-1] == "." else token
        is_spelt = all(unicodedata.category(letter)[0] in "LMN" or letter in "-&'’" for letter in letters)
        return is_spelt and (2 if token[0].isupper() or not token.isascii() else 3) <= len(letters) <= _LONGEST_WORD


@cache
def tokeniser_for(language: str) -> Tokeniser:
    return Tokeniser(language)


def _stop_words(language: str) -> set[str]:
    try:
        return spacy.util.get_lang_class(language).Defaults.stop_words | NOUN_CUES.get(language, frozenset())
    except ImportError:
        return set()


def _mark_class(token: str) -> str:
    if token == "\n":
        return "|"
    if any(map(str.isdigit, token)):
        return "#"
    return "." if token[-1] in _SENTENCE_ENDS else ")" if token in _CLOSERS else ","
