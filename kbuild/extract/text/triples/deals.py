"""Appointments, agreements and purchases, whose other party is not the verb's own object."""

from collections.abc import Iterator
from itertools import dropwhile

from kbuild.extract.text.mentions.lexicon import OFFICES, PERSON_NOUNS
from kbuild.extract.text.triples.clauses import Argument, Clause
from kbuild.extract.text.triples.ends import End, Ends
from kbuild.extract.text.triples.normal import normal_predicate, plain_words
from kbuild.extract.text.triples.reliability import UNSURE_MODIFIERS, has_sure_subject, is_cut_name, is_whole
from kbuild.extract.text.triples.ties import Tie, tie_between
from kbuild.extract.text.triples.tree import Tree
from kbuild.extract.text.triples.wordings import Target, subjects_of
from kbuild.records.mentions import word_set

_APPOINTING = word_set("appoint name elect promote hire")
_TRADING = word_set("acquire buy purchase sell own hold")
_AGREEING = word_set("agree reach sign enter execute")
_POSTS = (OFFICES | PERSON_NOUNS | word_set("master head counsel controller board")) - {"person", "man", "woman"}
_BEFORE_POST = word_set("as to the a an its their new newly created additional post posts position role of")
_AGREEMENT = word_set("""
    a an into in of agreement deal contract letter intent principle definitive preliminary tentative binding
""")
_SHARES = word_set("shares stock")
_LONGEST_PHRASE = 8
_LONGEST_ASIDE = 25


def deals(tree: Tree, ends: Ends, clause: Clause, speaker: int | None) -> Iterator[Tie]:
    verb = "" if clause.implied else tree.lemma[clause.verb]
    if verb not in _APPOINTING and verb not in _TRADING and verb not in _AGREEING:
        return
    subject = ends.of(*subjects_of(tree, clause)[0])
    if subject is None or not subject.is_name or not has_sure_subject(tree, clause, subject):
        return
    if verb in _APPOINTING:
        found = _appointment(tree, ends, clause, subject, speaker)
    elif clause.passive:
        return
    else:
        found = (_trade if verb in _TRADING else _agreement)(tree, ends, clause, subject)
    if found:
        yield found


def _trade(tree: Tree, ends: Ends, clause: Clause, subject: End) -> Tie | None:
    """As in "bought Beta's steel business" and "holds 500 Beta shares"."""
    noun = tree.child(clause.verb, ("dobj",))
    if noun is None or tree.pos[noun] != "NOUN" or not 0 < noun - clause.verb <= 2 * _LONGEST_PHRASE:
        return None
    words = range(clause.verb + 1, noun + 1)
    if tree.tag_near(noun, 1) in ("NN", "NNS") or tree.lower[noun + 1 : noun + 2] in (["of"], ["in"]):
        return None
    owner = next((name for token in words if (name := ends.name_near(token, 0))), None)
    if owner is None or owner.kind != "organization" or owner.head >= noun or is_cut_name(tree, owner):
        return None
    before = range(words.start, owner.tokens.start)
    after = [token for token in range(owner.tokens.stop, words.stop) if not tree.is_bracketed(token)]
    if any(tree.pos[token] in ("VERB", "ADP", "CCONJ") or tree.lower[token] in UNSURE_MODIFIERS for token in words):
        return None
    if after and tree.tag[after[0]] == "POS" and not before and not any(tree.is_name(token) for token in after):
        thing = after[1:]
    elif tree.lower[noun] in _SHARES and not any(tree.tag[token] == "POS" for token in words):
        thing = [noun]
    else:
        return None
    predicate = normal_predicate(tree, clause, Target(Argument("dobj", noun), noun, tuple(thing)))
    return tie_between(subject, f"{predicate} of", owner) if thing else None


def _agreement(tree: Tree, ends: Ends, clause: Clause, subject: End) -> Tie | None:
    """As in "signed a definitive agreement to buy a stake in Beta"."""
    words = tree.after(clause.verb, _LONGEST_ASIDE)
    rest = list(dropwhile(lambda token: tree.lower[token] in _AGREEMENT, words))
    if len(rest) < 3 or rest == words or len(clause.chain) > 1 or tree.lower[rest[0]] != "to":
        return None
    verb, *rest = rest[1:]
    party = next((name for token in rest[:_LONGEST_PHRASE] if (name := ends.name_near(token, 0))), None)
    if party is None or party.kind != "organization" or tree.lower[verb] not in _TRADING | {"merge"}:
        return None
    between = range(verb + 1, party.tokens.start)
    lead = plain_words(tree, between)
    if lead and lead.split()[-1] not in ("of", "in", "with", "from", "to"):
        return None
    if not is_whole(tree, party) or any(tree.tag[token] in (",", "CC", "PRP") for token in between):
        return None
    deed = "sign letter of intent" if "intent" in tree.lower[clause.verb : verb] else "agree"
    return tie_between(subject, f"{deed} to {tree.lower[verb]} {lead}".strip(), party)


def _appointment(tree: Tree, ends: Ends, clause: Clause, subject: End, speaker: int | None) -> Tie | None:
    """As in "Acme named Ada Byrne, a chemist, as its chairman" and "Acme said Ada Byrne was named chairman"."""
    if clause.passive:
        person = subject if subject.kind == "person" else None
        employer = None if speaker is None else ends.at(speaker, range(0))
    else:
        person, employer = ends.name_near(clause.verb, 1), subject
    if person is None or employer is None or len(clause.chain) > 1 or employer.kind == "person":
        return None
    post = _post(tree, clause.verb if clause.passive else person.head)
    if not post:
        return None
    # A post "of" or "at" something, or given "by" someone, may not be the speaker's to give.
    if clause.passive and (employer.kind != "organization" or tree.tag_near(post[-1], 1) in ("IN", "CC")):
        return None
    verb = "be appointed to" if tree.lower[post[-1]] == "board" else "be appointed"
    return tie_between(person, f"{verb} {plain_words(tree, post)} by", employer)


def _post(tree: Tree, before: int) -> list[int]:
    """The words after the token that name a post, or two posts."""
    words = tree.after(before, _LONGEST_ASIDE)
    commas = [rank for rank, token in enumerate(words) if tree.word[token] == ","]
    if commas[:1] == [0]:
        words = words[commas[1] + 1 :] if len(commas) > 1 else []
    words = list(dropwhile(lambda token: tree.lower[token] in _BEFORE_POST, words))
    post: list[int] = []
    for rank, token in enumerate(words[:_LONGEST_PHRASE]):
        is_nominal = tree.pos[token] in ("NOUN", "PROPN", "ADJ") or tree.tag[token] in ("VBG", "CC", "HYPH")
        if not is_nominal or tree.entity[token] == "PERSON":
            break
        if tree.lower[token] in _POSTS:
            post = words[: rank + 1]
    return post
