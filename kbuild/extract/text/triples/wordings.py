"""The ways to word a clause as a triple."""

from collections.abc import Iterator
from dataclasses import dataclass

from kbuild.extract.text.triples.clauses import CLAUSAL, DIRECT, Argument, Clause, prepositional
from kbuild.extract.text.triples.phrases import Extent, conjuncts, is_inside_name, noun_phrase, trimmed, whole_phrase
from kbuild.extract.text.triples.tree import Tree

_DEEPEST = 2
_LONGEST_LEAD = 14
_MOST_SUBJECTS = 6


@dataclass(slots=True)
class Target:
    """Something in a clause that can be a triple's object, with the words that lead from the verb to it."""

    argument: Argument
    head: int
    lead: tuple[int, ...]  # "a stake in" of "bought a stake in Beta"
    depth: int = 0  # how many prepositions deep it lies inside its argument
    conjunct: bool = False


@dataclass(slots=True)
class Triple:
    clause: Clause
    target: Target
    subject_head: int
    subject: range
    object: range
    further: tuple[range, ...] = ()
    shape: str = "part"  # "whole" has all of the clause's arguments and leaves coordination as it is
    extent: Extent = Extent.PHRASES


def is_clausal(tree: Tree, argument: Argument) -> bool:
    return argument.role in CLAUSAL or tree.dep[argument.head] == "pcomp"


def subjects_of(tree: Tree, clause: Clause, extent: Extent = Extent.CLAUSES) -> list[tuple[int, range]]:
    """Each conjunct of the subject, with its phrase."""
    if clause.subject_span is not None:
        return [(clause.subject, clause.subject_span)]
    heads = [clause.subject] if clause.origin in ("relcl", "acl") or clause.implied else _parts(tree, clause.subject)
    return [(head, _subject_phrase(tree, clause, head, len(heads) == 1, extent)) for head in heads[:_MOST_SUBJECTS]]


def _parts(tree: Tree, head: int) -> list[int]:
    return [part for part in conjuncts(tree, head) if part == head or not is_inside_name(tree, part)]


def _subject_phrase(tree: Tree, clause: Clause, head: int, coordinated: bool, extent: Extent) -> range:
    if tree.dep[head] in ("csubj", "csubjpass"):
        return whole_phrase(tree, head)
    modified = clause.origin in ("relcl", "acl") or bool(clause.implied)
    extent = min(extent, Extent.PHRASES) if clause.borrowed or modified else extent
    span = noun_phrase(tree, head, extent, coordinated=coordinated and not modified)
    return trimmed(tree, span.start, clause.words[0] - 1) if clause.words and head < clause.words[0] in span else span


def object_phrase(tree: Tree, clause: Clause, target: Target, extent: Extent, *, coordinated: bool = False) -> range:
    if clause.object_span is not None and not target.depth:
        return clause.object_span
    if tree.pos[target.head] in ("VERB", "AUX") and is_clausal(tree, target.argument):
        return whole_phrase(tree, target.head)
    if target.head < clause.verb and clause.origin == "relcl":
        extent = min(extent, Extent.PHRASES)
    return noun_phrase(tree, target.head, extent, coordinated=coordinated)


def targets_of(tree: Tree, clause: Clause) -> Iterator[Target]:
    """Each argument and each of its conjuncts, and the prepositional phrases inside them."""
    direct: tuple[int, ...] = ()
    for argument in clause.arguments:
        if argument.role == "advmod" and len(clause.arguments) > 1:
            continue
        lead = (*direct, *argument.marker)
        if len(lead) <= _LONGEST_LEAD:
            yield from _targets(tree, clause, argument, argument.head, lead, 0)
        if argument.role in DIRECT and not argument.marker:
            direct += tuple(
                object_phrase(tree, clause, Target(argument, argument.head, ()), Extent.OF, coordinated=True)
            )


def _targets(
    tree: Tree, clause: Clause, argument: Argument, head: int, lead: tuple[int, ...], depth: int
) -> Iterator[Target]:
    if is_clausal(tree, argument) and not depth:
        yield Target(argument, head, lead)
        return
    parts = [head] if clause.object_span is not None and not depth else _parts(tree, head)
    for part in parts:
        yield Target(argument, part, lead, depth, len(parts) > 1)
        if depth == _DEEPEST or clause.origin == "poss":
            continue
        for child in tree.children[part]:
            if child < part or tree.dep[child] != "prep" or is_inside_name(tree, child):
                continue
            if tree.follows_comma(child) or (clause.object_span is not None and child not in clause.object_span):
                break
            if tree.lower[child] == "of" and child > part + 1:
                continue
            before = noun_phrase(tree, part, Extent.BARE if tree.lower[child] == "of" else Extent.OF)
            for inner in prepositional(tree, child):
                longer = (*lead, *before, *inner.marker)
                if len(longer) <= _LONGEST_LEAD:
                    yield from _targets(tree, clause, argument, inner.head, longer, depth + 1)


def wordings(tree: Tree, clause: Clause) -> Iterator[Triple]:
    """The whole clause as one triple, then a triple for each subject, target and extent of the object."""
    if not clause.arguments:
        return
    yield from _whole(tree, clause, subjects_of(tree, clause))
    subjects = subjects_of(tree, clause, Extent.PHRASES)
    for target in targets_of(tree, clause):
        spans = {object_phrase(tree, clause, target, extent): extent for extent in reversed(Extent)}
        for head, subject in subjects:
            for span, extent in spans.items():
                yield Triple(clause, target, head, subject, span, extent=extent)


def _whole(tree: Tree, clause: Clause, subjects: list[tuple[int, range]]) -> Iterator[Triple]:
    is_single = len(subjects) == 1
    subject = subjects[0][1] if is_single else _subject_phrase(tree, clause, clause.subject, True, Extent.CLAUSES)
    first, *others = clause.arguments
    target = Target(first, first.head, first.marker)
    brief = [other for other in others if other.role != "advcl" or not tree.follows_comma(other.head)]
    brief = [other for other in brief if not (other.fronted and other.role == "advcl")]
    spans: list[range] = []
    for argument in (first, *brief):
        span = object_phrase(tree, clause, Target(argument, argument.head, ()), Extent.CLAUSES, coordinated=True)
        spans.append(range(argument.marker[0], span.stop) if argument.marker and spans else span)
    yield Triple(clause, target, clause.subject, subject, spans[0], tuple(spans[1:]), "whole", Extent.CLAUSES)


def predicate_text(tree: Tree, triple: Triple) -> str:
    """The predicate in the sentence's own words."""
    words = tree.text((*triple.clause.words, *triple.target.lead))
    return f"{triple.clause.implied} {words}".strip()
