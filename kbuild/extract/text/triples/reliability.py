"""The parses and mentions that are safe enough to build a fact on."""

from kbuild.extract.text.triples.clauses import Clause
from kbuild.extract.text.triples.ends import End
from kbuild.extract.text.triples.tree import VALUES, Tree
from kbuild.records.mentions import word_set

UNSURE_MODIFIERS = word_set("""
    alleged any another each every fake false few fewer former future less little more most no other possible potential
    proposed several so-called some such supposed would-be
""")
_NAME_LABELS = word_set("ORG WORK_OF_ART EVENT LAW FAC PRODUCT")
_AFTER_NAME = ("<", ">", ",", "'", '"', "who", "which")


def has_sure_subject(tree: Tree, clause: Clause, subject: End) -> bool:
    """Whether the construction is one that the parser gets right, with a subject that is wholly its mention."""
    if not is_whole(tree, subject):
        return False
    if clause.implied:
        return clause.origin not in ("appos", "naming") or _is_plain_apposition(tree, clause)
    if subject.anaphor and tree.lower[subject.head] in ("it", "they") and not _is_sure_pronoun(tree, subject.head):
        return False
    joiner = tree.child(clause.subject, ("cc",))
    if joiner is not None and tree.lower[joiner] == "or":  # of "Acme or Beta", neither is known to do it
        return False
    first, governor = clause.words[0], tree.head[clause.chain[0]]
    if clause.origin in ("relcl", "acl"):
        is_next_to_it = first - subject.phrase.stop <= 2 and governor in subject.tokens
        return clause.borrowed and is_next_to_it and subject.is_name
    if not clause.borrowed:
        return clause.subject < first
    if clause.origin == "pcomp":
        governor = tree.head[governor]
    reported = tree.child(governor, ("ccomp",))
    if tree.head[clause.subject] != governor or (reported is not None and governor < reported < first):
        return False  # the verb may as well belong to the reported clause
    is_participle = clause.origin in ("advcl", "pcomp") and tree.tag[first] == "VBG"
    return clause.origin == "conj" or (is_participle and subject.kind == "person")


def _is_sure_pronoun(tree: Tree, pronoun: int) -> bool:
    """ "It" is resolved well at the start of a sentence and in "Acme said it ...", and poorly elsewhere."""
    verb = tree.head[pronoun]
    return tree.word[pronoun].istitle() or (tree.dep[verb] == "ccomp" and 0 < pronoun - tree.head[verb] <= 3)


def _is_plain_apposition(tree: Tree, clause: Clause) -> bool:
    """The parser also takes lists, brackets and the start of the main clause for appositions."""
    first, second = sorted((clause.subject, clause.verb))
    start = tree.left[second]
    if start - first > 2 or {"(", "<"} & {tree.word[start - 1], tree.word[start]}:
        return False
    in_list = tree.dep[first] in ("appos", "conj") or tree.child(second, ("appos",)) is not None
    return tree.tag[clause.verb] in ("NN", "NNP") and not in_list and tree.child(second, ("conj",)) is None


def is_whole(tree: Tree, end: End) -> bool:
    """Whether the phrase refers to the mention's entity itself and adds nothing that would change the fact."""
    before, after = range(end.phrase.start, end.tokens.start), range(end.tokens.stop, end.phrase.stop)
    if end.kind != "person" and any(tree.lower[token] in UNSURE_MODIFIERS for token in before):
        return False
    if tree.tag_at(end.tokens.stop) in ("NN", "NNS", "NNP", "NNPS", "POS", "HYPH"):
        return False
    if not end.is_name:
        is_unit = tree.tag_at(end.tokens.start - 1) in ("CD", "$")  # "40 mln dlrs"
        is_plain = all(tree.tag[t] in ("DT", "PRP$", "JJ", "CD", "$") or tree.entity[t] in VALUES for t in before)
        return is_plain and not is_unit and not end.anaphor and (not after or _is_amount(tree, after))
    if is_cut_name(tree, end) or any(tree.dep[t] == "nummod" and tree.head[t] == end.head for t in before):
        return False
    if not after or tree.lower[after.start] in _AFTER_NAME:
        return True
    is_full_name = end.kind in ("person", "organization") and len(end.tokens) > 1 and not end.anaphor
    return is_full_name and tree.lower[after.start] in ("of", "in", "from") and tree.entity[after[-1]] == "GPE"


def is_cut_name(tree: Tree, end: End) -> bool:
    """Whether the mention seems to be a piece of a longer name, such as "Byrne" in "Byrne and Cole"."""
    if end.anaphor:
        return False
    first, last = end.tokens.start, end.tokens[-1]
    for edge, step in ((first, -1), (last, 1)):
        label = tree.entity[edge]
        for token in (edge + step, edge + 2 * step):
            if not (0 <= token < tree.size and label in _NAME_LABELS and tree.entity[token] == label):
                break
            if tree.word[token].istitle() and tree.lower[token] != "the" and tree.word[edge + step] not in ",<>(":
                return True
    return end.kind != "person" and tree.tag_at(first - 1) == "NNP" and tree.entity[first - 1] not in ("GPE", "DATE")


def _is_amount(tree: Tree, tokens: range) -> bool:
    return tree.lower[tokens.start] == "of" and len(tokens) <= 5 and any(tree.tag[token] == "CD" for token in tokens)
