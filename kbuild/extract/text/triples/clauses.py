"""The clauses of a sentence: each verb with its subject, stated or understood, and its arguments."""

from collections.abc import Iterator
from dataclasses import dataclass

from kbuild.extract.text.triples.phrases import conjuncts
from kbuild.extract.text.triples.tree import Tree
from kbuild.records.mentions import word_set

SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass"})
AUXILIARIES = frozenset({"aux", "auxpass"})
DIRECT = frozenset({"dobj", "attr", "acomp", "oprd", "dative"})
CLAUSAL = frozenset({"ccomp", "xcomp", "advcl", "pcomp"})
_STATED = SUBJECTS | {"expl"}
_CLOSING_BRACKETS = (">", ")")
_RELATIVES = frozenset({"who", "whom", "which", "that"})
_NO_CLAUSE = AUXILIARIES | {"amod", "compound", "prep", "nmod", "agent", "acomp", "oprd"}
_CONNECTIVES = word_set("""
    for_example for_instance as_a_result in_addition in_fact in_turn of_course in_general in_particular in_contrast
    by_contrast on_the_other_hand in_other_words in_short after_all at_least at_all
""")
_MOST_ARGUMENTS = 8
_LONGEST_CHAIN = 3


@dataclass(slots=True)
class Argument:
    role: str  # its dependency label: "prep" and "agent" have a marker
    head: int
    marker: tuple[int, ...] = ()  # the preposition
    fronted: bool = False


@dataclass(slots=True)
class Clause:
    origin: str  # the construction that it comes from
    subject: int
    verb: int  # the last verb of "has agreed to buy"; for a clause without a verb, the noun that implies it
    words: tuple[int, ...]  # verbs, auxiliaries, negation and particles
    arguments: list[Argument]
    chain: tuple[int, ...] = ()  # the verbs among `words`, without auxiliaries
    implied: str = ""  # the verb that an apposition or a possessive leaves out
    borrowed: bool = False  # the subject belongs to another clause
    passive: bool = False
    subject_span: range | None = None  # set where the subject is not its head's phrase
    object_span: range | None = None


def verbal_clauses(tree: Tree, sentence: range, subjects: dict[int, int]) -> Iterator[Clause]:
    """A clause for each verb that has a subject. `subjects` comes from `find_subjects`."""
    for verb in sentence:
        if verb not in subjects or _continues_chain(tree, verb):
            continue
        for chain in _chains(tree, (verb,)):
            subject = subjects[verb]
            arguments = [argument for link in chain for argument in _arguments(tree, link, chain, subject)]
            arguments += _shared_times(tree, verb, arguments)
            arguments.sort(key=lambda argument: (argument.fronted, argument.head))
            yield Clause(
                origin=tree.dep[verb],
                subject=subject,
                verb=chain[-1],
                words=_verb_group(tree, chain),
                arguments=arguments[:_MOST_ARGUMENTS],
                chain=chain,
                borrowed=not any(_is_stated(tree, child, subject) for child in tree.children[verb]),
                passive=_is_passive(tree, chain[-1]),
            )


def _shared_times(tree: Tree, verb: int, own: list[Argument]) -> list[Argument]:
    """The date that opens a sentence holds for each of its joined verbs: "In 1999 she bought Beta and sold Gamma"."""
    head = tree.head[verb]
    if tree.dep[verb] != "conj" or tree.child(verb, SUBJECTS) is not None or any(tree.is_time(a.head) for a in own):
        return []
    opening = [child for child in tree.children[head][:2] if child < head and tree.dep[child] == "prep"]
    return [each for child in opening for each in prepositional(tree, child, True) if tree.is_time(each.head)]


def _is_stated(tree: Tree, token: int, subject: int) -> bool:
    return tree.dep[token] in _STATED and (token == subject or tree.word[token] in _CLOSING_BRACKETS)


def find_subjects(tree: Tree) -> dict[int, int]:
    """The subject of each verb that has or implies one."""
    subjects: dict[int, int] = {}
    for verb in tree.top_down:
        is_verb = tree.pos[verb] in ("VERB", "AUX") and tree.dep[verb] not in _NO_CLAUSE
        if is_verb and (subject := _subject(tree, verb, subjects)) is not None:
            subjects[verb] = subject
    return subjects


def _subject(tree: Tree, verb: int, known: dict[int, int]) -> int | None:
    dep, head = tree.dep[verb], tree.head[verb]
    stated = [child for child in tree.children[verb] if tree.dep[child] in SUBJECTS]
    if stated:
        if tree.lower[stated[-1]] in _RELATIVES and dep == "relcl":
            return antecedent(tree, head)
        if tree.lower[stated[-1]] in ("who", "which"):
            return known.get(head) if dep == "conj" else None
        # A bracket that closes a name is often taken for the name's head.
        return stated[-1] - 1 if tree.word[stated[-1]] in _CLOSING_BRACKETS and stated[-1] else stated[-1]
    if (there := tree.child(verb, ("expl",))) is not None:
        return there
    if dep in ("acl", "relcl"):
        return antecedent(tree, head) if tree.pos[head] in ("NOUN", "PROPN", "NUM", "PRON") else None
    if dep == "xcomp" and (controller := tree.child(head, ("dobj",))) is not None:
        return controller
    if dep == "pcomp":
        return known.get(tree.head[head])
    return known.get(head) if dep in ("conj", "xcomp", "advcl", "dep") else None


def antecedent(tree: Tree, noun: int) -> int:
    """What a relative clause on this noun is about: in "Ada, a chemist who ...", Ada."""
    head = tree.head[noun]
    if tree.dep[noun] == "appos" and tree.is_name(head) and (not tree.is_name(noun) or tree.entity[noun] == "GPE"):
        return head
    if tree.dep[noun] == "attr" and tree.lemma[head] == "be" and tree.lower[tree.left[noun]] in ("a", "an"):
        subject = tree.child(head, ("nsubj",))  # "Ada is a chemist who ..."
        if subject is not None and tree.is_name(subject) and tree.child(head, ("neg", "aux")) is None:
            return subject
    return noun


def _is_link(tree: Tree, verb: int) -> bool:
    """Whether the verb forms one predicate with its head, as in "agreed to buy"."""
    head = tree.head[verb]
    return (
        tree.dep[verb] == "xcomp"
        and tree.pos[verb] in ("VERB", "AUX")
        and 0 < verb - head <= 4
        and tree.child(verb, SUBJECTS) is None
        and all(tree.dep[between] in ("aux", "auxpass", "advmod", "neg", "prt") for between in range(head + 1, verb))
    )


def _continues_chain(tree: Tree, verb: int) -> bool:
    if tree.dep[verb] == "conj" and tree.tag[verb] == tree.tag[tree.head[verb]] and tree.child(verb, SUBJECTS) is None:
        return _is_link(tree, tree.head[verb])
    return _is_link(tree, verb)


def _chains(tree: Tree, chain: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    link = next((child for child in tree.children[chain[-1]] if _is_link(tree, child)), None)
    if link is None or len(chain) == _LONGEST_CHAIN:
        yield chain
        return
    for verb in conjuncts(tree, link):
        if _continues_chain(tree, verb):
            yield from _chains(tree, (*chain, verb))


def _auxiliaries(tree: Tree, verb: int) -> list[int]:
    """The verb's own auxiliaries and negation, or those that it shares: "was built and sold"."""
    for _ in range(3):
        own = [child for child in tree.children[verb] if tree.dep[child] in AUXILIARIES or tree.dep[child] == "neg"]
        head = tree.head[verb]
        shares = (
            tree.dep[verb] == "conj" and tree.tag[verb] == tree.tag[head] and tree.tag[verb] in ("VB", "VBN", "VBG")
        )
        if own or not shares or tree.child(verb, SUBJECTS) is not None:
            return own
        verb = head
    return []


def _verb_group(tree: Tree, chain: tuple[int, ...]) -> tuple[int, ...]:
    words = set(chain)
    for verb in chain:
        helpers = _auxiliaries(tree, verb)
        words.update(helpers)
        for child in tree.children[verb]:
            if tree.dep[child] == "prt" or (tree.dep[child] == "advmod" and _is_inner_adverb(tree, child)):
                words.add(child)
            elif tree.dep[child] == "advmod" and helpers and helpers[0] < child < verb and verb - child < 3:
                words.update(range(max(tree.left[child], child - 2), child + 1))
    return tuple(sorted(words))


def _is_inner_adverb(tree: Tree, adverb: int) -> bool:
    """Whether the adverb stands between a verb and what completes it: "is also a chemist", "depends heavily on"."""
    verb = tree.head[adverb]
    if adverb != verb + 1 or tree.children[adverb] or tree.tag[adverb] != "RB":
        return False
    later = (child for child in tree.children[verb][:12] if child > adverb)
    return any(tree.dep[child] in (*DIRECT, "prep") and tree.left[child] == adverb + 1 for child in later)


def _is_passive(tree: Tree, verb: int) -> bool:
    if tree.tag[verb] != "VBN":
        return tree.tag[verb] == "VBD" and tree.child(verb, ("agent",)) is not None
    helpers = [helper for helper in _auxiliaries(tree, verb) if tree.dep[helper] != "neg"]
    if helpers:
        return tree.lemma[helpers[-1]] in ("be", "get")
    return tree.dep[verb] in ("acl", "advcl") or tree.child(verb, ("agent",)) is not None


def _arguments(tree: Tree, verb: int, chain: tuple[int, ...], subject: int) -> Iterator[Argument]:
    for child in tree.children[verb]:
        dep, fronted = tree.dep[child], child < chain[0]
        if dep in ("prep", "agent") or (dep == "dative" and tree.pos[child] == "ADP"):
            yield from (each for each in prepositional(tree, child, fronted) if not _is_connective(tree, each))
        elif dep in DIRECT:
            if fronted and tree.lower[child] in _RELATIVES and tree.dep[chain[0]] == "relcl":
                yield Argument(dep, tree.head[chain[0]])
            elif tree.tag[child] not in ("WDT", "WP"):
                yield Argument(dep, child)
        elif dep == "ccomp":
            if not is_spliced(tree, child):
                yield Argument(dep, child)
        elif dep in ("xcomp", "advcl", "npadvmod"):
            if not (_is_link(tree, child) and len(chain) > chain.index(verb) + 1) and child != subject:
                yield Argument(dep, child, fronted=fronted)
        elif dep == "advmod" and child > chain[-1] and tree.tag[child] != "WRB" and not _is_inner_adverb(tree, child):
            yield Argument(dep, child)


def is_spliced(tree: Tree, clause: int) -> bool:
    """Whether a seeming complement is a sentence of its own, joined to the next by a comma or semicolon."""
    verb, after = tree.head[clause], tree.right[clause] + 1
    if clause > verb or tree.child(clause, ("mark",)) is not None:
        return False
    has_object = tree.lemma[verb] != "tell" and tree.child(verb, ("dobj", "attr", "acomp")) is not None
    return has_object or tree.lemma[verb] in ("be", "have") or (after < verb and tree.word[after] == ";")


def _is_connective(tree: Tree, argument: Argument) -> bool:
    """Whether the phrase only ties the sentence to its neighbours, as "for example" does."""
    words = tree.lower[argument.marker[0] : tree.right[argument.head] + 1][:5]
    return " ".join(words) in _CONNECTIVES


def prepositional(tree: Tree, preposition: int, fronted: bool = False) -> Iterator[Argument]:
    """The arguments that a preposition and its conjuncts introduce; "out of" and "because of" are one marker."""
    role = "agent" if tree.dep[preposition] == "agent" else "prep"
    for token in conjuncts(tree, preposition):
        marker = [token]
        while len(marker) < 3 and marker[-1] + 1 in tree.children[marker[-1]] and tree.pos[marker[-1] + 1] == "ADP":
            marker.append(marker[-1] + 1)
        if token and tree.head[token - 1] == token and tree.dep[token - 1] in ("advmod", "amod", "mwe"):
            marker.insert(0, token - 1)
        for holder in (marker[-1], token):
            heads = [child for child in tree.children[holder] if tree.dep[child] in ("pobj", "pcomp", "amod")]
            if heads and heads[-1] > marker[-1] and tree.lower[heads[-1]] not in ("which", "whom"):
                yield Argument(role, heads[-1], tuple(marker), fronted)
                if holder == marker[-1]:  # "from 1970 to 1985"
                    later = [
                        child for child in tree.children[holder] if tree.dep[child] == "prep" and child > heads[-1]
                    ]
                    for child in later[:1]:
                        if (second := tree.child(child, ("pobj",))) is not None:
                            yield Argument(role, second, (child,), fronted)
                break
