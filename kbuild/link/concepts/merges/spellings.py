"""Merges of other wordings, cases and plurals."""

from kbuild.link.concepts.keys import SURNAME_MARK, key_of_words, spell
from kbuild.link.concepts.merges.ledger import Merges, Name
from kbuild.link.concepts.vocabulary import SYNONYMS
from kbuild.records.mentions import TERM
from kbuild.records.spelling import in_plain_order, is_coined

_CLEARLY = 4  # times as common


def join_synonyms(merges: Merges) -> None:
    for first, *others in SYNONYMS:
        for other in others:
            key = _synonym_key(other)
            if key in merges.terms or (key in merges.names and not merges.names[key].incorporated):
                merges.join(key, _synonym_key(first), "well-known other name")


def _synonym_key(synonym: str) -> str:
    key = spell(synonym).key
    return key.lower() if synonym.islower() else key


def join_word_orders(merges: Merges) -> None:
    for key, name in merges.names.items():
        if "of" in name.words and (plain := key_of_words(in_plain_order(name.words))) in merges.names:
            merges.join(key, plain, "word order")


def join_lower_case(merges: Merges, shortenings: dict[str, dict[str, int]]) -> None:
    """Writers of mail leave out the capitals of "USB" and "K200". But where "sap" outnumbers "SAP", it is a word."""
    for key, name in merges.names.items():
        as_term = merges.terms.get(key.lower())
        if not as_term or _is_identifier(merges, key):
            continue
        if len(name.words) > 1 and key not in merges.targets and _is_outnumbered(name, as_term):
            continue  # the name joins the term instead
        if len(key) > 2 and is_coined(name.form):
            documents = name.documents + sum(shortenings.get(key, {}).values())
            is_mixed = not name.capitals and len(name.words) == 1  # no heading would write "MySQL"
            joins = not key.isalpha() or documents * (_CLEARLY if is_mixed else 1) > as_term
        else:
            is_commoner = name.documents > as_term and not _is_outnumbered(name, as_term)
            joins = is_commoner and name.kind in ("other", "product")
        if joins:
            merges.join(key.lower(), key, "lower case")


def _is_outnumbered(name: Name, as_term: int) -> bool:
    """Whether the same words in lower case are so common that the capitals look incidental."""
    if len(name.words) > 1 or (name.kind == TERM and not name.capitals):
        return _CLEARLY * as_term >= name.documents
    return as_term >= name.documents if name.kind == "other" and not name.capitals else as_term > 2 * name.documents


def _is_identifier(merges: Merges, key: str) -> bool:
    """The class "FareTable" is not any fare table."""
    name = merges.names[key]
    return len(name.words) == 1 and key.lower() in merges.phrases and is_coined(name.form) and name.form.isalpha()


def join_common_nouns(merges: Merges) -> None:
    """A capital does not make a name of "Government"."""
    for key, name in merges.names.items():
        if name.is_known_place or name.incorporated or _is_identifier(merges, key):
            continue
        term = key.lower() if key.lower() in merges.terms else key.lower().removesuffix("s")
        if _is_outnumbered(name, merges.terms.get(term, 0)):
            merges.join(key, term, "")


def join_plurals(merges: Merges) -> None:
    """Nor does a plural make another name of "Oscars", or a lost apostrophe of "Brazils"."""
    for key, name in merges.names.items():
        if key.startswith(SURNAME_MARK) or name.is_known_place or not key.endswith("S"):
            continue
        if not (one := merges.names.get(key[:-1])) or merges.reasons.get(key) == "":
            continue
        if one.is_known_place and not name.incorporated and key != "AMERICAS" and len(key) > 4:
            merges.join(key, key[:-1], "singular and plural")
        elif _is_plural(name, one):
            rarer, commoner = sorted((key, key[:-1]), key=lambda either: (merges.names[either].documents, either))
            merges.join(rarer, commoner, "singular and plural")
            merges.join(commoner, rarer, "singular and plural")  # if the rarer had already joined a third


def _is_plural(name: Name, singular: Name) -> bool:
    if singular.incorporated != name.incorporated or name.words[-1][:-1] != singular.words[-1]:
        return False
    kinds = {name.kind, singular.kind}
    if name.capitals:
        return False  # "ABCS" need not be the plural of "ABC"
    return kinds <= {"other", "product", "event"} or (
        len(name.words) > 1 and kinds != {"person"} and "place" not in kinds
    )
