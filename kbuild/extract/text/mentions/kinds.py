"""What the words around a name say about its kind. They outweigh the recogniser, which guesses at unfamiliar names."""

import re
from collections.abc import Iterator

from kbuild.extract.text.mentions import lexicon
from kbuild.extract.text.mentions.gazetteer import FIRST_NAMES
from kbuild.extract.text.mentions.phrases import SUBJECTS, Phrase, Words
from kbuild.records.mentions import word_set
from kbuild.records.spelling import is_incorporated, is_model_number
from kbuild.records.wordlists import PLACES

_NOUNS = {
    "place": word_set("""
        island isle archipelago village town city suburb borough municipality county province district region country
        nation river lake mountain valley peninsula bay strait harbour harbor resort neighborhood neighbourhood
    """),
    "organization": lexicon.ORGANIZATION_NOUNS
    | word_set(
        "cooperative business employer subsidiary startup brewer supplier conglomerate monopoly newspaper restaurant"
    ),
    "product": word_set(
        "film movie novel album song sitcom musical game console software browser app drug spacecraft product"
    ),
    "event": word_set("festival tournament storm hurricane battle"),
    "person": lexicon.OCCUPATIONS
    | (lexicon.MALE_NOUNS | lexicon.FEMALE_NOUNS | lexicon.OFFICES)
    - word_set("leader manager king queen sister mother analyst representative executive chair mps"),
}
_KIND_OF_NOUN = {noun: kind for kind, nouns in _NOUNS.items() for noun in nouns} | dict.fromkeys(
    ("producer", "broadcaster", "designer", "keeper"), ""
)
_DONE_BY = dict.fromkeys(("employ", "manufacture", "merge"), "organization") | dict.fromkeys(
    ("bear", "marry", "die", "graduate"), "person"
)
_DONE_TO = dict.fromkeys(("acquire", "chair", "nationalise", "privatise"), "organization") | {"marry": "person"}
_OWNED = {("stake", "in"), ("shares", "of"), ("shares", "in"), ("subsidiary", "of"), ("takeover", "of")}
_OF_A_FIRM = word_set("shares shareholders chairman")
_BEING_SOMEWHERE = word_set("live bear base locate situate headquarter stay arrive land settle reside lie grow die")
_PREMISES = word_set("farm factory plant office branch house school station beach mine headquarters")
_TECHNICAL_NOUNS = dict.fromkeys(word_set("company firm vendor manufacturer"), "organization") | dict.fromkeys(
    word_set("software library package tool toolkit framework compiler program application app browser chip"), "product"
)
_BODIES = word_set("""
    university institute foundation association society consortium alliance laboratory labs technologies electronics
    instruments semiconductor
""")
_INSTALLING = word_set("install instal reinstall uninstall")
_SPOKE = word_set("said wrote suggested mentioned pointed noted asked replied explained")
_GREETINGS = word_set("hi hello hey dear")
_THANKS_REACH = 6  # tokens
_VERSION = re.compile(r"v?\d+(?:\.\d+)+")


def stated_kind(words: Words, name: Phrase) -> str:
    """The kind that the sentence gives the name, as in "the island of Lorn" or "Acme employs 90", if any."""
    head = name.head
    if _is_greeted(words, name):
        return "person"
    for noun in _describing_nouns(words, name):
        if words.tag[noun] == "NN" and (kind := _KIND_OF_NOUN.get(words.lower[noun])):
            return kind
    if words.at(name.end) == "," and words.at(name.end + 1) == "who" and words.tag[head] == "NNP":
        return "" if words.label[head] == "ORG" or words.dep[head] == "pobj" else "person"
    if (words.at(name.start - 2), words.at(name.start - 1)) in _OWNED and words.dep[head] == "pobj":
        return "organization"
    if words.at(name.end) in _OF_A_FIRM and words.dep[head] == "compound":
        return "organization"
    verb = words.head[head]
    if words.dep[head] == "dobj":
        return "organization" if words.lower[verb] == "founded" else _DONE_TO.get(words.lemma[verb], "")
    if words.dep[head] == "nsubj" or (words.dep[head] in SUBJECTS and words.lower[verb] == "born"):
        return _DONE_BY.get(words.lemma[verb], "")
    return ""


def technical_kind(words: Words, name: Phrase, parts: tuple[str, ...]) -> str:
    """The same in a technical text, where a library is no institution and to be based on something is no address."""
    entity, verb = name.entity, words.head[name.head]
    head = parts[parts.index("of", 1) - 1] if "of" in parts[1:] else parts[-1]
    if is_incorporated(parts) or (len(parts) > 1 and head in _BODIES):
        return "organization"
    if " ".join(parts) in PLACES:
        return "place"
    if is_model_number(parts[-1]) or (len(parts) > 1 and _VERSION.fullmatch(parts[-1])):
        return "product"
    if len(parts) < 4 and all(word.istitle() for word in entity.form.split()) and "".join(parts).isalpha():
        speaks = words.dep[name.head] == "nsubj" and words.lower[verb] in _SPOKE and entity.kind == "person"
        has_first_name = parts[0] in FIRST_NAMES and words.plain.isdisjoint(parts)
        if has_first_name or speaks or _is_greeted(words, name) or entity.nouns & lexicon.HONORIFICS:
            return "person"
    for noun in _describing_nouns(words, name):
        if words.tag[noun] == "NN" and (kind := _TECHNICAL_NOUNS.get(words.lower[noun])):
            return kind
    is_installed = words.dep[name.head] in ("dobj", "nsubjpass") and words.lemma[verb].lower() in _INSTALLING
    is_installed |= words.at(name.start - 1) in _INSTALLING
    is_platform = words.at(name.start - 1) in ("on", "under") and words.dep[name.head] == "pobj"
    return "product" if is_installed or (is_platform and entity.form.istitle() and entity.form.isalpha()) else ""


def _is_greeted(words: Words, name: Phrase) -> bool:
    """Or thanked, as in "Thanks for the tip, Ada"; but "thanks to" gives a cause."""
    if words.pos[name.head] != "PROPN":
        return False
    is_thanked = words.lower[name.start] in FIRST_NAMES and any(
        words.at(before) in ("thank", "thanks") and words.at(before + 1) != "to"
        for before in range(name.start - _THANKS_REACH, name.start)
    )
    return is_thanked or words.at(name.start - 1) in _GREETINGS


def _describing_nouns(words: Words, name: Phrase) -> Iterator[int]:
    head, before = name.head, name.start - 1
    governor = words.head[head]
    if words.dep[head] == "nsubj" and words.lemma[governor] == "be":
        yield from (child for child in words.children[governor] if words.dep[child] == "attr")
    # Members of a list are often parsed as appositions, but have no article.
    yield from (
        child
        for child in words.children[head]
        if words.dep[child] == "appos" and words.at(name.end) == "," and words.at(name.end + 1) in ("a", "an", "the")
    )
    is_attached = before >= 0 and (words.head[before] == head or (governor == before and words.dep[head] == "appos"))
    is_filmmaker = words.at(before) == "maker" and "film" in (words.at(before - 1), words.at(before - 2))
    if is_attached and not is_filmmaker and words.dep[head] != "poss":
        yield before
    if words.at(before) in ("named", "called", "dubbed"):
        yield max(0, before - 1 - (words.at(before - 1) == ","))
    if words.at(before) == "of" and words.at(before - 1) in ("island", "village", "town", "city", "province"):
        yield before - 1


def is_located(words: Words, name: Phrase) -> bool:
    """Whether something is or happens there: "near Lorn", "lives on Lorn"."""
    if words.dep[name.head] != "pobj":
        return False
    preposition = words.head[name.head]
    word, governor = words.lower[preposition], words.head[preposition]
    if word in ("in", "on"):
        return words.lemma[governor] in _BEING_SOMEWHERE or words.lemma[governor] in _PREMISES
    if word == "at":
        return words.at(preposition - 1) in ("site", "plant", "factory", "mine", "station")
    is_bearing = word == "of" and words.lower[governor] in lexicon.COMPASS | {"coast"}
    return is_bearing or word == "near" or (word in ("off", "around") and words.pos[governor] == "NOUN")
