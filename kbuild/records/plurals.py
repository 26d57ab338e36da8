"""The singular of an English noun, told without a tagger. All words are in lower case."""

from kbuild.records.mentions import word_set

_PLURALS = {
    "men": "man",
    "women": "woman",
    "children": "child",
    "feet": "foot",
    "teeth": "tooth",
    "mice": "mouse",
    "geese": "goose",
    "lives": "life",
    "wives": "wife",
    "knives": "knife",
    "leaves": "leaf",
    "wolves": "wolf",
    "shelves": "shelf",
    "halves": "half",
    "crises": "crisis",
    "analyses": "analysis",
}
_NOT_PLURALS = word_set("""
    news series species means earnings savings goods arms customs futures securities sales proceeds headquarters clothes
    premises lens bias alias atlas canvas chaos cosmos diabetes measles overseas
""")
_TAKE_ES = word_set("bus gas virus bonus campus census lens status hero potato tomato volcano cargo echo embargo go")
_TAKE_S = word_set(
    "movie cookie calorie zombie rookie prairie cache niche headache avalanche critic clinic topic fabric"
)


def singular(word: str) -> str:
    """The dictionary form of a word that may be a plural noun."""
    if word in _PLURALS:
        return _PLURALS[word]
    if len(word) < 4 or word[-1] != "s" or word in _NOT_PLURALS:
        return word
    if word[:-1] in _TAKE_S:
        return word[:-1]
    if word.endswith(("ss", "us", "is", "ics")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "shes", "ches", "xes")) or (word[-2] == "e" and word[:-2] in _TAKE_ES):
        return word[:-2]
    return word[:-1]
