"""What a product has, needs and is made of: "The K200 has two USB ports", "Kestrel runs on Linux".

Manuals state such things in the present tense, with counts and purposes that a fact can spare.
"""

from kbuild.extract.text.triples.clauses import DIRECT, Clause
from kbuild.extract.text.triples.ends import End
from kbuild.extract.text.triples.normal import is_reversed
from kbuild.extract.text.triples.phrases import conjuncts
from kbuild.extract.text.triples.reliability import (
    UNSURE_MODIFIERS,
    follows_noun,
    has_sure_subject,
    is_cut_name,
    is_whole,
)
from kbuild.extract.text.triples.tree import Tree
from kbuild.extract.text.triples.wordings import Target
from kbuild.records.mentions import word_set

_PREDICATES = word_set("""
    be have support use provide contain include require offer implement feature expose generate produce accept control
    drive define extend replace wrap employ output store manage handle need integrate utilize utilise run
    consist_of depend_on rely_on run_on come_with ship_with work_with communicate_with connect_to inherit_from
    be_based_on be_written_in be_built_on be_built_with be_used_for be_used_in be_equipped_with be_implemented_in
    be_connected_to be_included_in be_supported_on be_derived_from be_stored_in be_defined_in be_composed_of
    be_compatible_with be_part_of be_available_on be_available_in be_available_for
""")
_DOUBTS = UNSURE_MODIFIERS - {"several"} | word_set("same different following wrong correct similar this that not")
_NO_PARTS = word_set("problem issue error bug trouble failure effect impact limitation support requirement")
_ASIDES = word_set("also only now currently actually still already always both all natively internally directly")
_TAILS = word_set("for to with in on which that , ( : via per as")


def specifies(tree: Tree, clause: Clause, target: Target, predicate: str, subject: End, object_: End) -> bool:
    if predicate not in _PREDICATES or clause.implied or tree.tag[clause.words[0]] not in ("VBZ", "VBP"):
        return False
    agent, patient = (object_, subject) if is_reversed(clause, target) else (subject, object_)
    is_telling = not object_.anaphor and (patient.is_name or len(patient.tokens) > 1)
    if not (agent.is_thing and is_telling and tree.is_technical):
        return False
    if not has_sure_subject(tree, clause, subject) or follows_noun(tree, subject):
        return False
    if any(argument.role in ("ccomp", "oprd", "dative", "xcomp") for argument in clause.arguments):
        return False
    if predicate == "be" and tree.lower[object_.phrase.start] not in ("a", "an"):
        return False
    return _follows_verb(tree, clause, target) and _is_the_point(tree, object_)


def _follows_verb(tree: Tree, clause: Clause, target: Target) -> bool:
    """Whether the target is the first thing after the verb, or in a list that is."""
    if target.argument.fronted or target.argument.role not in (*DIRECT, "prep", "agent"):
        return False
    first = target.head
    while tree.dep[first] == "conj" and tree.head[first] < first:
        first = tree.head[first]
    if any(tree.lower[child] in ("or", "but") for part in conjuncts(tree, first) for child in tree.children[part]):
        return False
    if tree.is_name(first) != tree.is_name(target.head) and tree.child(target.head, ("det", "nummod")) is None:
        return False
    between = range(clause.verb + 1, tree.left[first])
    return all(token in target.lead or tree.lower[token] in _ASIDES for token in between)


def _is_the_point(tree: Tree, end: End) -> bool:
    """Whether the mention says what its whole phrase does, only less exactly."""
    after = end.tokens.stop
    if not _DOUBTS.isdisjoint(tree.lower[end.phrase.start : after]) or tree.lemma[end.head] in _NO_PARTS:
        return False
    if tree.lower[end.phrase.start - 1] == "not":
        return False
    if tree.tag_near(after - 1, 1) in ("NN", "NNS", "NNP", "NNPS", "POS", "HYPH", "CD", "SYM"):
        return False
    if end.is_name:
        shared = conjuncts(tree, end.head)[-1]  # "has USB and HDMI ports"
        shares_noun = shared != end.head and tree.pos[shared] == "NOUN" and tree.is_name(tree.left[shared])
        is_pair = tree.lower[after : after + 1] == ["to"]  # "a USB to HDMI adapter"
        if shares_noun or is_pair or is_cut_name(tree, end) or follows_noun(tree, end):
            return False
    can_spare_tail = end.phrase.stop == after or tree.lower[after] in _TAILS or tree.tag[after] in ("VBN", "VBG")
    return can_spare_tail or is_whole(tree, end)
