"""Whether one name of a text can be a short form of another."""

from kbuild.extract.text.mentions import lexicon
from kbuild.extract.text.mentions.gazetteer import DEMONYMS, FIRST_NAMES, NICKNAMES
from kbuild.extract.text.mentions.phrases import Phrase, Spelling, Words
from kbuild.records.mentions import word_set
from kbuild.records.wordlists import PLACES

GENERIC = lexicon.ORGANIZATION_WORDS | lexicon.PLACE_WORDS | lexicon.EVENT_WORDS | lexicon.PASSING_ADJECTIVES
_GENERATIONS = word_set("jr sr junior senior ii iii iv")
# What a name may lose: "Lorn University" is "Lorn", and so are "Lorn Island" and "Mount Lorn".
_ORGANIZATION_ENDINGS = lexicon.TRADE_WORDS | word_set(
    "party board department university college school magazine club fc"
)
_PLACE_ENDINGS = word_set("city river islands mountains desert peninsula ocean sea")
_REALMS = word_set("republic_of kingdom_of state_of")
_PLACE_BEGINNINGS = _REALMS | word_set("mount mt lake river city_of town_of island_of")


def shortens(words: Words, short: Spelling, full: Spelling) -> bool:
    if short.parts == full.parts[::-1] and len(short.parts) == 2:
        return "person" in (short.entity.kind, full.entity.kind)
    if len(short.parts) > len(full.parts) or short.incorporated or _act_on_each_other(words, short, full):
        return False
    if any(word.isdigit() for word in set(full.parts) - set(short.parts)):
        return False
    if _shortens_place(short, full) or _has_initials_of(short.parts, full.parts):
        return True
    if short.parts == full.parts[:1] and full.parts[1:] in (("korea",), ("vietnam",), ("yemen",)):
        return short.parts[0] in lexicon.COMPASS and full.first < short.first  # "the North"
    if " ".join(short.parts) in PLACES:
        acts = any(_acts(words, name) for name in short.phrases)
        return acts and short.parts == full.parts[-1:] and _shortens_person(words, short, full)
    if len(full.parts) == 2 and short.parts == (full.parts[0] + "s",):
        return full.parts[1] in ("islands", "mountains", "games", "awards")
    if len(short.parts) == len(full.parts):
        is_person = full.entity.kind == "person" and _has_given_names_of(short.parts, full.parts)
        return is_person or _is_misspelling(short, full)
    return (
        _shortens_person(words, short, full)
        or _shortens_organization(words, short, full)
        or _keeps_head(words, short, full)
    )


def _acts(words: Words, name: Phrase) -> bool:
    return words.dep[name.head] in ("nsubj", "nsubjpass", "poss") and words.at(name.start - 1) != "the"


def _act_on_each_other(words: Words, short: Spelling, full: Spelling) -> bool:
    """In "Acme bought Nova Acme" they are two."""
    verbs = {words.head[name.head] for name in full.phrases if words.dep[name.head] == "dobj"}
    return bool(verbs) and any(words.dep[n.head] == "nsubj" and words.head[n.head] in verbs for n in short.phrases)


def _has_initials_of(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    """ "NF Board" for "Northern Ferry Board"."""
    initials = "".join(word[0] for word in full[: len(short[0])])
    return len(short) > 1 and len(initials) > 1 and short == (initials, *full[len(initials) :])


def _is_misspelling(rare: Spelling, usual: Spelling) -> bool:
    """Whether a name of several words occurs once, and differs from a repeated one by a letter inside a long word."""
    differing = [(one, other) for one, other in zip(rare.parts, usual.parts, strict=True) if one != other]
    if len(rare.parts) < 2 or len(differing) > 1 or len(rare.phrases) > 1 or len(usual.phrases) < 3:
        return False
    shorter, longer = sorted(differing[0], key=len)
    if len(shorter) < 6 or not longer.isalpha() or usual.entity.kind == "person":
        return False
    skipped = len(shorter) == len(longer)
    return any(longer[:i] + longer[i + 1 :] == shorter[:i] + shorter[i + skipped :] for i in range(2, len(longer) - 2))


def _has_given_names_of(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    """The same surname after some of the given names, their initials or their familiar forms."""
    given = iter(full[:-1])
    return (
        len(short) > 1
        and short[-1] == full[-1]
        and all(any(word in (name, name[0]) or NICKNAMES.get(word) == name for name in given) for word in short[:-1])
    )


def _shortens_person(words: Words, short: Spelling, full: Spelling) -> bool:
    parts = full.parts[:-1] if full.parts[-1] in _GENERATIONS or len(full.parts[-1]) == 1 else full.parts
    if short.entity.kind != "person" and not full.entity.sure and (short.entity.sure or _is_established(short, full)):
        return False
    if full.entity.kind != "person":
        return not words.is_technical and _reveals_person(words, short, full, parts)
    if len(short.entity.form) < 5 and short.entity.form.isupper() and not full.entity.form.isupper():
        return False
    if sum(word not in lexicon.NAME_PARTICLES for word in parts) > (6 if full.entity.sure else 4):
        return False
    if short.parts == parts[-len(short.parts) :] and parts == full.parts:
        return True
    acts = any(_acts(words, name) for name in short.phrases)
    if len(short.parts) > 1:
        # The last name may be a married name or a second surname.
        is_beginning = short.parts == parts[: len(short.parts)] and parts == full.parts and parts[-1] not in GENERIC
        return _has_given_names_of(short.parts, full.parts) or (acts and is_beginning)
    word = short.parts[0]
    if word == parts[0]:
        # After "Mr" it is a family name, which comes first in much of Asia.
        titled = any(phrase.entity.nouns & (lexicon.HONORIFICS - {"sir", "dame"}) for phrase in short.phrases)
        if word in FIRST_NAMES:
            return not titled and short.entity.kind != "place"
        is_other = short.entity.kind == "organization" and not full.entity.sure and short.first < full.first
        return titled or (acts and not is_other and not (short.entity.sure and short.entity.kind == "place"))
    is_inner = word in parts and "and" not in parts
    return word == parts[-1] or (is_inner and acts and full.entity.sure and full.first < short.first)


def _is_established(short: Spelling, full: Spelling) -> bool:
    """Whether the short name was in use before the one passing mention of the long one."""
    return len(full.phrases) == 1 and len(short.phrases) > 2 and short.phrases[2].start < full.first


def _reveals_person(words: Words, short: Spelling, full: Spelling, parts: tuple[str, ...]) -> bool:
    """The recogniser misses many people. A name whose last word then acts on its own is one of them."""
    named = [word for word in parts if len(word) > 1 and word not in lexicon.NAME_PARTICLES]
    is_other = full.entity.sure and not any(phrase.entity.nouns for phrase in short.phrases)
    if len(named) > 3 or full.incorporated or is_other or "and" in parts or not GENERIC.isdisjoint(parts):
        return False
    if not (DEMONYMS.isdisjoint(parts) and PLACES.isdisjoint(parts[:-1])):
        return False
    acts = sum(_acts(words, name) for name in short.phrases)
    is_person, named_first = short.entity.kind == "person", full.first < short.first
    if is_person and len(parts) == 2 and full.entity.kind != "place":
        is_first_name = short.parts[0] == parts[0] and parts[1] not in PLACES and named_first
        return short.parts[0] == parts[1] or (is_first_name and acts > 0)
    if is_person and (parts[0] == "st" or _has_given_names_of(short.parts, parts)) and "of" not in parts:
        return acts > 0 and short.parts[-1] == parts[-1]
    if short.entity.form.isupper() or "of" in parts or short.parts != parts[-len(short.parts) :]:
        return False
    is_surname = all(word in lexicon.NAME_PARTICLES for word in short.parts[:-1])
    return is_surname and acts >= (3 if full.entity.kind == "place" or not named_first else 1)


def _shortens_place(short: Spelling, full: Spelling) -> bool:
    size = len(short.parts)
    if short.entity.kind != "place" or short.parts[0] in GENERIC:
        return False
    if short.parts == full.parts[:-1] and full.entity.kind == "place":
        return full.parts[-1] in _PLACE_ENDINGS and " ".join(short.parts) not in PLACES
    beginning = " ".join(full.parts[:-size])
    is_state = " ".join(short.parts) in PLACES  # Lake Michigan is not Michigan
    return (
        short.parts == full.parts[-size:] and beginning in _PLACE_BEGINNINGS and (not is_state or beginning in _REALMS)
    )


def _shortens_organization(words: Words, short: Spelling, full: Spelling) -> bool:
    if full.entity.kind not in ("organization", "other") or any(phrase.entity.nouns for phrase in short.phrases):
        return False
    size = len(short.parts)
    if short.parts == full.parts[-size:]:
        if size == 1 and (short.parts[0] in lexicon.ORGANIZATION_NOUNS or short.parts[0] == "united"):
            return full.first < short.first
        nation = " ".join(full.parts[:-size])
        return (nation in PLACES or nation in DEMONYMS) and (size > 1 or full.first < short.first)
    # Only a headline gives the short name first. Elsewhere "Acme" before "Acme Insurance" is its parent.
    after_headline = words.sentence[short.first] == 0 and words.sentence[full.first] == 1
    if short.parts != full.parts[:size] or (short.first < full.first and not after_headline):
        return False
    if full.incorporated:
        return size > 1 or short.parts[0] not in lexicon.ORGANIZATION_WORDS
    rest = full.parts[size:]
    if size == 1 and rest[0] == "of":
        return short.parts[0] in lexicon.ORGANIZATION_NOUNS or short.parts[0] == "house"
    is_plain = short.entity.kind != "place" and (size > 1 or short.parts[0] not in GENERIC)
    is_person = short.entity.kind == "person" and short.entity.sure
    return is_plain and not is_person and _ORGANIZATION_ENDINGS.issuperset(rest)


def _keeps_head(words: Words, short: Spelling, full: Spelling) -> bool:
    """ "The Ferry Board" or "the Board", after "the Northern Ferry Board" or "the Ferry Board of Lorn"."""
    end = next((at for at, word in enumerate(full.parts) if word in ("of", "for", "on")), len(full.parts))
    head = full.parts[end - 1]
    if short.first < full.first or full.entity.kind == "person" or full.incorporated or short.parts[-1] != head:
        return False
    if (
        not lexicon.is_thing_word(head)
        or head in lexicon.COMPASS
        or head == "states"
        or words.at(short.first - 1) != "the"
    ):
        return False
    remaining = iter(full.parts[:end])
    return all(word in remaining for word in short.parts)
