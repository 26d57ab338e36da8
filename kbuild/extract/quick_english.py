"""What an English word probably is, told without a tagger. All words are in lower case."""

from kbuild.extract.text.mentions.lexicon import HONORIFICS, PASSING_ADJECTIVES, VERBS
from kbuild.records.mentions import word_set
from kbuild.records.plurals import singular
from kbuild.records.wordlists import CALENDAR

NOUN_CUES = word_set("a an the its his her their our my your each every another any no of")
VERB_CUES = word_set("""
    to will would can could may might shall should must cannot i we you he she it they who which not n't n’t do does did
    also never 'll ’ll please let is are was were be been being very too so less
""")
NUMBERS = word_set("""
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion trillion
    dozen mln bln first second third fourth fifth sixth seventh eighth ninth tenth
""")
NO_TERMS = (
    CALENDAR
    | HONORIFICS
    | word_set("""
    today yesterday tomorrow tonight ago versus vs despite unlike near like instead plus minus yes okay etc inside
    outside apart aside ahead abroad away forward
    soon later earlier half twice maybe till amid
    percent pct
""")
)

_NOUNS_DESPITE_ENDING = word_set("""
    family assembly monopoly anomaly ally rally belly jelly lily fly butterfly dragonfly supply reply italy
    cable table vegetable timetable variable fable constable bible convertible hatred watershed
    firm future prize maize size
    king ring spring string thing wing swing sting morning evening ceiling building painting meeting wedding clothing
    lightning pudding sterling sibling offspring herring funding training engineering marketing banking housing rating
    mining shipping manufacturing advertising accounting spending farming fishing warning hearing holding
""")
_COMPOUND_NOUN_ENDS = ("-up", "-out", "-off", "-over", "-down", "-back", "mail", "tion", "ment", "ness", "or")


def word_class(word: str) -> str:
    """`v` for a verb or adverb, `q` for a passing adjective, `a` for another modifier, and `n` for the rest."""
    if singular(word) in _NOUNS_DESPITE_ENDING:
        return "n"
    if word in VERBS or singular(word) in VERBS or word.endswith(("ly", "ify", "ize", "ifies", "izes")):
        return "v"
    if (word.endswith("ed") and len(word) > 3 and word[-3] != "e") or word.endswith(("agreed", "anteed")):
        return "v"
    if word in PASSING_ADJECTIVES or word in ("better", "best", "worse", "worst") or _is_comparison(word):
        return "q"
    if word.endswith(("ing", "ous", "ful", "less", "able", "ible", "ical", "ional", "tural", "cial", "omic", "istic")):
        return "a"
    return "a" if "-" in word and singular(word) == word and not word.endswith(_COMPOUND_NOUN_ENDS) else "n"


def _is_comparison(word: str) -> bool:
    stem = word.removesuffix("er") if word.endswith("er") else word.removesuffix("est")
    bases = {stem, stem + "e", stem[:-1] + "y" * stem.endswith("i"), stem.removesuffix("g")}
    return stem != word and not bases.isdisjoint(PASSING_ADJECTIVES)
