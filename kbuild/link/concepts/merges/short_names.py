"""Merges of a name with a shorter one."""

from collections import defaultdict

from kbuild.link.concepts.keys import key_of_words
from kbuild.link.concepts.merges.ledger import DOMINANCE, Merges, Name
from kbuild.link.concepts.vocabulary import OPENING_WORDS
from kbuild.records.spelling import acronyms_of, is_model_number
from kbuild.records.wordlists import PLACES

_BODIES = ("committee", "council", "commission", "board", "authority")


def join_shortenings(merges: Merges, shortenings: dict[str, dict[str, int]]) -> None:
    for key, fuller in sorted(shortenings.items()):
        name = merges.names.get(key)
        if not name or name.incorporated or name.is_known_place or not (best := merges.dominant(_pooled(fuller))):
            continue
        # One document does not decide what a hundred others mean, least of all by two letters or a common word.
        is_weak = len(key) < 3 or merges.is_common_word(key)
        if best[1] < name.documents / (5 if is_weak else 30 if name.capitals else 12):
            continue
        if name.kind == "product" and best[0] in merges.names and merges.names[best[0]].incorporated:
            continue
        if (name.capitals or name.kind != "place") and not _is_company_apart(merges, name, *best):
            merges.join(key, best[0], "acronym" if name.capitals else "short name")


def _pooled(counts: dict[str, int]) -> list[tuple[str, int]]:
    """Keys that differ by plural endings alone are no rivals: all count for the commonest."""
    commonest = {key.lower().replace("s", ""): key for key in sorted(counts, key=lambda key: (counts[key], key))}
    return [(commonest[key.lower().replace("s", "")], count) for key, count in counts.items()]


def _is_company_apart(merges: Merges, initials: Name, key: str, confirming: int) -> bool:
    """ "ABC said" is a company, and "the ABC said" a committee with the same initials."""
    is_body = key in merges.names and merges.names[key].words[-1] in _BODIES
    return is_body and initials.as_trade_name > max(initials.documents / 3, 2 * confirming, 1)


def join_lookalikes(merges: Merges) -> None:
    """Initials, first words and clipped words, where no document uses both names."""
    established = {key: name for key, name in merges.names.items() if name.documents >= merges.bar**2}
    fuller = defaultdict(list)
    clipped = defaultdict(list)
    for key, name in established.items():
        words, candidate = name.words, (key, name.documents)
        if len(words) < 2 or any(word.isdigit() for word in words):
            continue
        clipped[tuple(word[:3] for word in words)].append(key)
        if name.kind == "person":
            continue
        for acronym in acronyms_of(words):
            if len(acronym) > 2:
                fuller[acronym.upper(), "acronym"].append(candidate)
        if name.incorporated:
            for size in range(1, len(words)):
                fuller[key_of_words(words[:size]), "short name"].append(candidate)
        elif name.kind == "organization" and words[0] in PLACES:
            fuller[key_of_words(words[1:]), "short name"].append(candidate)
    for key, name in established.items():
        if name.incorporated or name.is_known_place or merges.is_common_word(key):
            continue
        reason = "acronym" if name.capitals else "short name"
        best = merges.dominant(fuller.get((key, reason), ()))
        if not best or _is_company_apart(merges, name, best[0], 0):
            continue
        if best[1] >= name.documents / 3 and (name.capitals or name.kind != "place"):
            merges.join(key, best[0], reason)
    for keys in clipped.values():
        if len(keys) < 10:
            _join_clipped(merges, keys)


def _join_clipped(merges: Merges, keys: list[str]) -> None:
    """ "Lib Dems" are "Liberal Democrats": every word is cut short."""
    for key in keys:
        for other in keys:
            pairs = zip(merges.names[key].words, merges.names[other].words, strict=True)
            if all(len(short) + 2 < len(full) and full.startswith(short.removesuffix("s")) for short, full in pairs):
                merges.join(key, other, "clipped words")


def join_political_names(merges: Merges) -> None:
    """Parties and chambers go by one word so often that few documents give both names."""
    chambers = []
    for key, name in merges.names.items():
        short = merges.names.get(stem := key.removesuffix("PARTY")) if name.words[1:] == ("party",) else None
        if short and short.kind != "place" and not short.incorporated and not merges.is_common_word(stem):
            merges.join(stem, key, "short name")
        elif name.words[:2] == ("house", "of"):
            chambers.append((key, name.documents))
    if "HOUSE" in merges.names and (chamber := merges.dominant(chambers)):
        merges.join("HOUSE", chamber[0], "short name")


def join_news_services(merges: Merges) -> None:
    """A broadcaster is quoted as "ABC", "ABC News" and "ABC Sport" alike."""
    for key, name in merges.names.items():
        if len(name.words) == 2 and name.words[1] in ("news", "sport", "online") and not name.incorporated:
            owner = merges.names.get(stem := key_of_words(name.words[:1]))
            if owner and owner.capitals and owner.kind == "organization" and not owner.is_known_place:
                merges.join(key, stem, "news service")


def join_opened_names(merges: Merges) -> None:
    """A word that opens a sentence has a capital, and so passes for part of the name after it: "Former Acme"."""
    for key, name in merges.names.items():
        if len(name.words) > 1 and name.words[0] in OPENING_WORDS and name.documents <= 2:
            rest = merges.names.get(stem := key_of_words(name.words[1:]))
            if not rest or name.incorporated or name.is_known_place or rest.documents < DOMINANCE * name.documents:
                continue
            # "New" does begin many names of places and things.
            if name.words[0] != "new" or (rest.kind == "organization" and name.kind != "place"):
                merges.join(key, stem, "opening word")


def join_model_numbers(merges: Merges) -> None:
    """The "Kestrel K200" is the "K200", unless another maker has one too."""
    fuller = defaultdict(list)
    for key, name in merges.names.items():
        if len(name.words) in (2, 3) and is_model_number(name.words[-1]) and "".join(name.words[:-1]).isalpha():
            fuller[key_of_words(name.words[-1:])].append(key)
    for model, keys in fuller.items():
        maker = merges.dominant((merges.names[key].words[-2], merges.names[key].documents) for key in keys)
        for key in keys:
            if maker and model in merges.names and merges.names[key].words[-2] == maker[0]:
                merges.join(key, model, "model number")
