"""The parses and mentions that are safe enough to build a fact on."""

from kbuild.extract.text.mentions.lexicon import OFFICES
from kbuild.extract.text.triples.clauses import Clause
from kbuild.extract.text.triples.ends import UNITS, End
from kbuild.extract.text.triples.normal import TITLE_WORDS
from kbuild.extract.text.triples.phrases import conjuncts
from kbuild.extract.text.triples.tree import VALUES, Tree
from kbuild.records.mentions import word_set
from kbuild.records.spelling import is_model_number
from kbuild.records.wordlists import LEGAL_SUFFIXES

UNSURE_MODIFIERS = word_set("""
    alleged any another each every fake false few fewer former future less little more most no other possible potential
    proposed several so-called some such supposed would-be
""")
_NAME_LABELS = word_set("ORG WORK_OF_ART EVENT LAW FAC PRODUCT")
_LESSER = word_set("acting assistant deputy junior shadow vice")
_PARTICLES = word_set("da de des di du e en et och og und ve y")
_PARTNERS = word_set("associates co company partners sons")
_AFTER_NAME = ("<", ">", "(", ",", "'", '"', "who", "which")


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
    if joiner is not None and not clause.borrowed and tree.tag[clause.words[0]] == "VBZ":
        return False  # "Byrne and Cole is ..." is one firm
    first, governor = clause.words[0], tree.head[clause.chain[0]]
    if clause.origin == "relcl" and tree.lower[tree.left[clause.chain[0]]] == "where":
        return not clause.borrowed and clause.subject < first
    if clause.origin in ("relcl", "acl"):
        is_next_to_it = first - subject.phrase.stop <= 2 and governor in subject.tokens
        if governor != clause.subject and not tree.is_name(governor):  # "Acme, a firm based in Leeds"
            is_next_to_it = 0 < first - governor <= 3 and 0 < tree.left[governor] - subject.tokens.stop <= 2
            holder = tree.head[clause.subject]  # "In a letter to Acme, the firm led by ..." is no apposition
            is_next_to_it = is_next_to_it and not _opens_sentence(tree, holder)
        # In "children from Peru who ...", the clause belongs to the noun before the name.
        is_attached = tree.dep[governor] == "pobj" and tree.pos[tree.head[tree.head[governor]]] in ("NOUN", "PROPN")
        is_loose = tree.lower[tree.head[governor]] not in ("of", "at", "by", "with") and tree.lower[first - 1] != "who"
        is_doubtful = is_attached and (is_loose or subject.kind == "place" or tree.tag[first] in ("VBG", "VBP"))
        return clause.borrowed and is_next_to_it and subject.is_name and not is_doubtful
    if not clause.borrowed:
        return clause.subject < first
    if clause.origin == "pcomp":
        governor = tree.head[governor]
    reported = tree.child(governor, ("ccomp",))
    if tree.head[clause.subject] != governor or (reported is not None and governor < reported < first):
        return False  # the verb may as well belong to the reported clause
    is_participle = clause.origin in ("advcl", "pcomp") and tree.tag[first] == "VBG"
    is_joined = any(tree.tag_near(clause.chain[0], step) in ("CC", ",") for step in range(-4, 0))
    return (clause.origin == "conj" and is_joined) or (is_participle and subject.kind == "person")


def _opens_sentence(tree: Tree, token: int) -> bool:
    """Whether the token lies in a prepositional phrase that comes before its verb."""
    for _ in range(3):
        if tree.dep[token] != "prep":
            return False
        if token < tree.head[token]:
            return True
        token = tree.head[tree.head[token]]
    return False


def _is_sure_pronoun(tree: Tree, pronoun: int) -> bool:
    """The word "it" is resolved well at the start of a sentence and in "Acme said it ...", and poorly elsewhere."""
    verb = tree.head[pronoun]
    if tree.lemma[verb] == "be" or tree.tag_near(pronoun, -1) == "``":
        return False
    if tree.lower[pronoun] == "they" and tree.tag_near(tree.head[verb], -1) == "NN":  # "the company said they ..."
        return False
    return tree.word[pronoun] == "It" or (tree.dep[verb] == "ccomp" and 0 < pronoun - tree.head[verb] <= 3)


def _is_plain_apposition(tree: Tree, clause: Clause) -> bool:
    """The parser also takes lists, brackets and the start of the main clause for appositions."""
    first, second = sorted((clause.subject, clause.verb))
    start = tree.left[second]
    if start - first > 2 or {"(", "<"} & {tree.word[start - 1], tree.word[start]}:
        return False
    if tree.tag_near(tree.right[second], 1) in ("VBD", "VBZ") and tree.dep[first] != "nsubj":
        return False  # "... shares of Beta, a spokesman said"
    in_list = tree.dep[first] in ("appos", "conj") or tree.child(second, ("appos",)) is not None
    is_one = all(is_second_post(tree, other) for other in conjuncts(tree, second)[1:])
    return tree.tag[clause.verb] in ("NN", "NNP") and not in_list and is_one


def is_second_post(tree: Tree, noun: int) -> bool:
    """As in "founder and chairman". With an article or a name, it may be a second person."""
    words = range(max(tree.left[noun], noun - 4), noun + 1)
    return tree.lower[noun] in OFFICES and all(tree.lower[word] in TITLE_WORDS for word in words)


def is_whole(tree: Tree, end: End) -> bool:
    """Whether the phrase refers to the mention's entity itself and adds nothing that would change the fact."""
    before, after = range(end.phrase.start, end.tokens.start), range(end.tokens.stop, end.phrase.stop)
    if end.is_contested:
        return False
    if end.kind != "person" and any(tree.lower[token] in UNSURE_MODIFIERS for token in before):
        return False
    is_followed = tree.tag_near(end.tokens[-1], 1) in ("NN", "NNS", "NNP", "NNPS", "POS", "HYPH")
    if is_followed and not (tree.is_time(end.tokens.stop) or tree.word[end.tokens.stop] in ("<", ">")):
        return False
    if not end.is_name:
        is_unit = tree.tag_near(end.tokens.start, -1) in ("CD", "$")  # "40 mln dlrs"
        is_plain = all(tree.tag[t] in ("DT", "PRP$", "JJ", "CD", "$") or tree.entity[t] in VALUES for t in before)
        is_lesser = any(tree.lower[token] in _LESSER for token in before)  # a deputy minister is not the minister
        return is_plain and not is_lesser and not is_unit and not end.anaphor and (not after or _is_amount(tree, after))
    if tree.is_technical and follows_noun(tree, end):
        return False
    if is_cut_name(tree, end) or any(tree.dep[t] == "nummod" and tree.head[t] == end.head for t in before):
        return False
    if not after or tree.lower[after.start] in _AFTER_NAME:
        return True
    is_full_name = end.kind in ("person", "organization") and len(end.tokens) > 1 and not end.anaphor
    return is_full_name and tree.lower[after.start] in ("of", "in", "from") and tree.entity[after[-1]] == "GPE"


def follows_noun(tree: Tree, end: End) -> bool:
    """ "The Kestrel power API" is not the API."""
    return tree.tag_near(end.tokens.start, -1) in ("NN", "NNP", "NNS", "HYPH", "POS") and end.kind != "person"


def is_cut_name(tree: Tree, end: End) -> bool:
    """Whether the mention seems to be a piece of a longer name, such as "Byrne" in "Byrne and Cole Ltd"."""
    tokens = end.antecedent or end.tokens
    first, last = tokens.start, tokens[-1]
    if tree.lower[last + 1 : last + 2] in (["and"], ["&"]) and _PARTNERS.intersection(tree.lower[last + 2 : last + 3]):
        return end.kind == "person"
    if tree.word[last + 1 : last + 2] == [">"] and tree.word[first - 1] not in ("<", "("):  # brackets hold a whole name
        return True
    if _PARTICLES.intersection(tree.word[last + 1 : last + 2]) and _is_capitalised(tree, last, 2):
        return True
    if end.kind == "person":
        return any(tree.word[token][0].isdigit() for token in tokens)
    if end.kind == "place" and not end.anaphor and tree.tag_near(first, -1) in ("JJ", "PRP$"):  # "rural France"
        return True
    if _is_capitalised(tree, last, 1) or (_is_capitalised(tree, first, -1) and tree.tag[first - 1] == "NNP"):
        return True
    is_owned = tree.tag_near(first, -1) == "POS" and _is_capitalised(tree, first, -2)
    if is_owned and tree.entity[first - 2] != "GPE" and UNITS.isdisjoint(tree.lower[last : last + 2]):
        return True
    for edge, step in ((first, -1), (last, 1)):
        joiner, beyond = edge + step, edge + 2 * step
        if not _is_capitalised(tree, edge, 2 * step) or tree.word[joiner] in ("<", ">", "(", "."):
            continue
        if tree.word[joiner] in ("/", ",", "and") and is_model_number(tree.word[edge]):
            continue
        if tree.entity[edge] in _NAME_LABELS and tree.entity[edge] == tree.entity[joiner] == tree.entity[beyond]:
            return True
        if end.kind == "organization" and tree.word[joiner] in ("and", "&") and not _is_in_list(tree, end):
            follows_firm = step > 0 or tree.lower[beyond].rstrip(".") in LEGAL_SUFFIXES
            if first == last or not (follows_firm and _is_capitalised(tree, edge, 3 * step)):
                return True
        elif step < 0 and tree.word[joiner] == "," and "and" in tree.word[first:last]:
            return True
    return False


def _is_in_list(tree: Tree, end: End) -> bool:
    """Whether "X and Y" stands where two firms are likelier than one: not so in "an analyst at X and Y"."""
    if end.anaphor:  # "X and Y said it ..."
        return False
    first = tree.head[end.head] if tree.dep[end.head] == "conj" else end.head
    if tree.dep[first] == "pobj":
        return tree.lower[tree.head[first]] not in ("at", "of")
    return tree.dep[first] in ("nsubj", "nsubjpass", "dobj")


def _is_capitalised(tree: Tree, edge: int, step: int) -> bool:
    token = tree.near(edge, step)
    if token is None or tree.lower[token] in TITLE_WORDS:
        return False
    return tree.word[token][0].isupper() and tree.entity[token] not in ("DATE", "NORP")


def _is_amount(tree: Tree, tokens: range) -> bool:
    return tree.lower[tokens.start] == "of" and len(tokens) <= 5 and any(tree.tag[token] == "CD" for token in tokens)
