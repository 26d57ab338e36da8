"""Merges of the names of people."""

from collections import defaultdict

from kbuild.link.concepts.keys import SURNAME_MARK, key_of_words
from kbuild.link.concepts.merges.ledger import DOMINANCE, Merges
from kbuild.records.mentions import TERM

MIDDLE_NAME = "middle name"


def join_middle_names(merges: Merges) -> None:
    fuller = defaultdict(list)
    for key, name in merges.names.items():
        if 2 < len(name.words) < 5 and name.kind == "person" and name.words[-1].isalpha():
            fuller[key_of_words((name.words[0], name.words[-1]))].append(key)
    for short, keys in fuller.items():
        middles = {merges.names[key].words[1:-1] for key in keys}
        longest = max(middles, key=lambda middle: len("".join(middle)))
        agree = all(len(m) == len(longest) and all(map(str.startswith, longest, m)) for m in middles)
        if agree and "and" not in longest and short in merges.names and merges.names[short].kind == "person":
            for key in keys:
                merges.join(key, short, MIDDLE_NAME)


def join_surnames(merges: Merges) -> None:
    bearers = defaultdict(list)
    for key, name in merges.names.items():
        could_be_person = name.kind == TERM and len(name.words) == 2 and name.words[0] not in merges.terms
        is_one_person = (name.kind == "person" or could_be_person) and "and" not in name.words
        if len(name.words) > 1 and name.words[-1].isalpha() and is_one_person:
            bearers[key_of_words(name.words[-1:])].append((key, name.documents))
    for key, name in merges.names.items():
        if len(name.words) > 1 or name.incorporated or not (key in bearers or key.startswith(SURNAME_MARK)):
            continue
        surname = key.removeprefix(SURNAME_MARK)
        plain, titled = merges.names.get(surname), merges.names.get(SURNAME_MARK + surname)
        best = merges.dominant(bearers[surname]) if surname in bearers else None
        if key == surname:
            # The recogniser wavers on bare surnames, so a well-known bearer counts as evidence too.
            as_person = name.as_person + (titled.documents if titled else 0)
            if best and merges.terms.keys().isdisjoint((surname.lower(), surname.lower().removesuffix("s"))):
                as_person += best[1] if name.kind == TERM else best[1] // 2
            if name.is_known_place or name.capitals or 2 * as_person <= name.documents:
                continue
        if best and best[1] >= merges.bar:
            merges.join(key, best[0], "surname")
        elif name.documents > DOMINANCE * sum(documents for _, documents in bearers.get(surname, ())) > 0:
            # Somebody so well known that the first name is seldom given.
            famous = merges.dominant(sorted(bearers[surname], key=lambda bearer: -bearer[1])[:2])
            merges.join(key, famous[0] if famous else surname, "surname")
        elif len(bearers.get(surname, ())) > 1 and name.kind != TERM:
            merges.ambiguous.add(key)
        elif key != surname and not (plain and (plain.incorporated or plain.is_known_place)):
            merges.join(key, surname, "surname")
