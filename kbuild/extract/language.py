"""Which language a text is in. English is the verdict unless there is evidence of other prose."""

import re

# Left out: words such as "in", "of", "was" and "for", which are common in other languages too.
_ENGLISH = re.compile(
    r"(?:^The|\b(?:the|and|with|that|this|from|its|it|said|have|has|been|were|which|would|their|they|you|his|she|vs))\b"
)
_NAME_PARTICLE = re.compile(r"(?:d[aeiou]s?|de[lnr]|della|l[ae]|v[ao]n|al|el|bin|y)")
_FOREIGN_SMALL_WORD = re.compile(
    r"(?:und|ist|nicht|eine?|mit|hat|die|das|wird|les|une?|est|et|dans|sur|pour|que|una|con|por|los|che|per|non|não|uma"
    r"|com|het|een|niet|och|att|og|ikke|nie|się|jest)"
)
_NOT_LATIN = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff]")
_WORD = re.compile(r"(?<!\S)[\"'“„«¿¡(]?([^\W\d_][^\s\d@/_\\]*)(?!\S)")
_NOT_FOREIGN = ("pcm", "zxx")  # Nigerian Pidgin, which terse English resembles, and "no language"
_PIECE = 700  # characters, from each of the start, the middle and the end
_ENGLISH_SHARE = 0.08  # of the words
_MARGIN = 20.0  # by which another language's log likelihood must beat English


def language_of(text: str) -> str:
    """Return the ISO 639 code of the language of `text`. Figures, names and fragments count as English.

    >>> language_of("Die Fähre hat den Hafen eine Stunde zu spät verlassen.")
    'de'
    """
    if len(text) > 3 * _PIECE:
        middle = (len(text) - _PIECE) // 2
        text = " ".join((text[:_PIECE], text[middle : middle + _PIECE], text[-_PIECE:]))
    text = text.replace("\N{ACUTE ACCENT}", "'")  # some keyboards offer it for the apostrophe
    if not text.isascii() and 2 * len(_NOT_LATIN.findall(text)) > max(4, sum(map(str.isalpha, text))):
        return _likeliest(text)
    tokens = len(text.split())
    english = len(_ENGLISH.findall(text.lower() if text.isupper() else text))
    if english > _ENGLISH_SHARE * tokens * (0.3 if english > 1 and text.isascii() else 1):
        return "en"
    words = _WORD.findall(text)
    is_figures = len(words) < (0.85 if english else 0.6) * tokens
    if is_figures or not _is_prose(words):
        return "en"
    return _likeliest(" ".join(dict.fromkeys(words)))


def _is_prose(words: list[str]) -> bool:
    """Tell prose from a list of names, by the common words that stand between them."""
    if "".join(words).isupper():
        return len({word for word in words if _FOREIGN_SMALL_WORD.fullmatch(word.lower())}) >= 2
    common = sum(word[0].islower() and not _NAME_PARTICLE.fullmatch(word) for word in words)
    return common >= max(1, 0.2 * len(words))


def _likeliest(text: str) -> str:
    import py3langid  # Its model takes most of a second to load, so plain English never gets here.

    scores: dict[str, float] = dict(py3langid.rank(text))
    best = next(code for code in scores if code not in _NOT_FOREIGN)
    return best if scores[best] - scores["en"] > _MARGIN else "en"
