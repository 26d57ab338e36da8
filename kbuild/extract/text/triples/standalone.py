"""Whether a triple stays true and telling when it is cut down to a concept, a predicate and a concept."""

from kbuild.extract.text.mentions.lexicon import OFFICES, PERSON_NOUNS
from kbuild.extract.text.triples.clauses import DIRECT, Clause
from kbuild.extract.text.triples.ends import End
from kbuild.extract.text.triples.normal import is_reversed
from kbuild.extract.text.triples.reliability import UNSURE_MODIFIERS, has_sure_subject, is_whole
from kbuild.extract.text.triples.stance import SPEECH
from kbuild.extract.text.triples.tree import Tree
from kbuild.extract.text.triples.wordings import Target
from kbuild.records.mentions import word_set

# Verbs that are complete with an object, whatever follows it.
_COMPLETE = word_set("""
    acquire appoint arrest attack beat build buy create defeat design develop direct discover distribute employ
    establish export file form found hire host import invade invent issue join launch manufacture marry meet obtain
    operate own produce publish purchase release replace sell sign sponsor succeed sue supply unveil visit win write
""")
# Verbs whose object tells something even as a single common noun.
_TRADES = word_set("""
    build design develop discover distribute export import invent manufacture mine produce refine sell study supply
    teach
""")
# Verbs that say next to nothing without the rest of their sentence.
_EMPTY = (SPEECH - {"write", "discover", "know"}) | word_set("""
    ask believe bring call cite come compare do express feel follow get give go hear insist keep let look mean name need
    perform put refer remain seem set speak suggest talk think turn urge warn
""")
# Verbs of speech, plans and opinions, which even a longer predicate does not rescue.
_NEVER_TELLING = word_set("""
    add comment consider contemplate describe estimate expect forecast hope identify intend plan portray predict quote
    regard reply respond say see tell treat view want
""")
_LIGHT = word_set("take make have get give do go come")
_MUTUAL = word_set("meet agree merge combine compete talk clash differ reunite")
_CIRCUMSTANCES = word_set("in at after before during since despite following amid because")
_PREPOSITIONS = word_set("of in to for with as by on at from against into over about under through behind")
_POINTING = UNSURE_MODIFIERS | word_set("this that these those < here there one")
_ANYONE = OFFICES | word_set("""
    boss colleague critic customer favorite favourite figure friend head individual man member name official one person
    star user veteran victim winner witness woman
""")
_ADVERBS = word_set("also now still again later already first then once often")
_LONGEST_LEAD = 7


def stands_alone(tree: Tree, clause: Clause, target: Target, subject: End, object_: End) -> bool:
    if not (has_sure_subject(tree, clause, subject) and is_whole(tree, object_)):
        return False
    if object_.anaphor and tree.lower[object_.head] not in ("him", "her"):
        return False
    if not (_has_plain_lead(tree, target) and _is_reached_directly(tree, clause, target, object_)):
        return False
    if any(argument.role == "ccomp" for argument in clause.arguments):
        return False
    if clause.implied or tree.lemma[clause.verb] == "be":
        return _classifies(tree, clause, target, subject, object_)
    return _needs_no_more(tree, clause, target, object_) and _is_telling(tree, clause, target, subject, object_)


def _has_plain_lead(tree: Tree, target: Target) -> bool:
    """Whether the words from verb to object are few, end in a preposition and point to nothing outside the fact."""
    argument, lead = target.argument, target.lead
    if argument.fronted or argument.role not in (*DIRECT, "prep", "agent") or tree.dep[target.head] == "pcomp":
        return False
    if len(lead) > _LONGEST_LEAD or any(
        tree.lower[t] not in _PREPOSITIONS for t in (*lead[-1:], *argument.marker[-1:])
    ):
        return False
    if target.depth and tree.entity[tree.head[tree.head[target.head]]] == "PERSON":
        return False  # "beat Ada Byrne of Peru" is not about Peru
    is_location = target.depth and tree.lower[lead[-1]] in ("in", "at") and argument.role != "attr"
    if is_location and sum(tree.pos[token] == "ADP" for token in lead) > 1:
        return False  # where a thing that is only mentioned in passing happens to be
    return not any(tree.tag[token] in ("PRP", "WDT", ",") or tree.lower[token] in _POINTING for token in lead)


def _is_reached_directly(tree: Tree, clause: Clause, target: Target, object_: End) -> bool:
    """Whether the triple skips nothing but dates, adverbs and fellow names of a list. Misparses leave gaps."""
    first, lead = target.head, target.lead
    while tree.dep[first] == "conj" and first > tree.head[first] >= target.head - 12:
        first = tree.head[first]
    joiner = tree.child(first, ("cc",))
    if joiner is not None and tree.lower[joiner] in ("or", "but"):
        return False
    if first != target.head:
        starts_anew = joiner is not None and tree.word[joiner - 1] == ","  # "replaced Ada, and Bob ..."
        # In "steel pipes and valves", the valves may be steel too.
        is_alike = tree.is_name(first) if object_.is_name else tree.left[first] == first and not tree.is_name(first)
        if starts_anew or not is_alike:
            return False
    start = (lead[0] if lead else first) if clause.implied else clause.verb + 1
    is_party = lead != target.argument.marker and not target.depth and tree.lower[lead[-1]] in ("from", "to", "with")
    if is_party and object_.is_name and tree.lemma[clause.verb] in _COMPLETE:
        return 0 <= first - start <= 3 * _LONGEST_LEAD  # "bought Beta for 5 mln dlrs from Gamma"
    return start <= first and all(
        token in lead or token in clause.words or _is_skippable(tree, token) for token in range(start, tree.left[first])
    )


def _is_skippable(tree: Tree, token: int) -> bool:
    is_adverb = tree.pos[token] == "ADV" and (tree.lower[token].endswith("ly") or tree.lower[token] in _ADVERBS)
    return is_adverb or tree.is_time(token + (tree.pos[token] == "ADP"))


def _classifies(tree: Tree, clause: Clause, target: Target, subject: End, object_: End) -> bool:
    """For "X is Y", "X is in Y" and "X is chairman of Y"."""
    if clause.origin == "place":
        return subject.kind == object_.kind == "place"
    # "The first firm in Europe to ..." is not the first firm in Europe.
    if tree.tag_near(object_.tokens[-1], 1) == "TO" or any(argument.role == "xcomp" for argument in clause.arguments):
        return False
    if target.lead and target.lead == target.argument.marker:
        return subject.is_name and subject.kind != "person" and object_.kind == "place"
    if not subject.is_name:
        return not clause.implied and _is_general_truth(tree, clause, target, subject, object_)
    if target.lead:
        is_passing = subject.kind == "person" and tree.lower[target.lead[-1]] == "in" and object_.kind == "place"
        lacks_noun = target.argument.role == "attr" and tree.pos[target.argument.head] not in ("NOUN", "PROPN")
        is_paired = "CC" in (tree.tag_near(object_.head, -1), tree.tag_near(object_.head, 1))
        is_partner = is_paired and len(object_.tokens) == 1 and object_.kind != "place"  # "at Byrne and Cole"
        return object_.is_name and not (is_passing or lacks_noun or is_partner)
    if object_.is_name or tree.tag[object_.head] not in ("NN", "NNP"):
        return False
    article = tree.lower[object_.phrase.start]
    if clause.origin == "naming" or (clause.origin != "title" and article not in ("a", "an", "the")):
        return False
    if len(object_.tokens) > 1:
        return True
    is_plain = all(tree.lower[token] in ("a", "an") for token in range(object_.phrase.start, object_.tokens.start))
    noun = tree.lower[object_.head]
    is_calling = (
        clause.origin == "title" or noun in PERSON_NOUNS or noun.endswith(("ist", "ian", "eer", "pher", "tect"))
    )
    return subject.kind == "person" and is_plain and is_calling and noun not in _ANYONE


def _needs_no_more(tree: Tree, clause: Clause, target: Target, object_: End) -> bool:
    """Whether the verb is complete without what comes later; "accuse Acme of fraud" is not."""
    if tree.tag_near(object_.tokens[-1], 1) in ("TO", "VBN", "VBD", "RP") and tree.lemma[clause.verb] not in _COMPLETE:
        return clause.origin in ("relcl", "acl") and tree.tag_near(object_.tokens[-1], 1) == "VBD"
    later = clause.arguments[clause.arguments.index(target.argument) + 1 :]
    following = next((other for other in later if not other.fronted and not tree.is_time(other.head)), None)
    if following is None:
        return True
    if following.role in DIRECT:
        return False
    start = following.marker[0] if following.marker else following.head
    is_set_off = tree.follows_comma(start) and tree.child(target.head, ("appos", "relcl")) is None
    if tree.lemma[clause.verb] in _COMPLETE or is_set_off:
        return True
    if tree.lower[start] == "from" and tree.lower[object_.phrase.start - 1] == "to" and object_.kind != "place":
        return False  # a change of level: "cut to B from A"
    if following.marker:
        return bool(target.argument.marker) or tree.lower[start] in _CIRCUMSTANCES
    return following.role == "advcl" and tree.tag[tree.left[start]] in ("IN", "WRB")


def _is_telling(tree: Tree, clause: Clause, target: Target, subject: End, object_: End) -> bool:
    verb, is_direct = tree.lemma[clause.verb].lower(), target.lead == target.argument.marker
    has_noun_in_predicate = not is_direct
    if verb in _NEVER_TELLING or (verb in _EMPTY and not (has_noun_in_predicate and object_.is_name)):
        return False
    if verb in _MUTUAL and is_direct and target.lead and tree.lower[target.lead[-1]] != "with":
        return False  # "Acme met in Paris" lacks the other party
    agent, patient = (object_, subject) if is_reversed(clause, target) else (subject, object_)
    if not agent.is_name:
        return verb not in _LIGHT and _is_general_truth(tree, clause, target, subject, object_)
    if verb == "join" and patient.kind == "person":  # "joined her in calling for ..."
        return False
    is_deed = (verb in _COMPLETE or verb in _TRADES) and verb not in _MUTUAL
    if agent.kind == "person" and not is_deed:
        is_passing = has_noun_in_predicate and patient.kind == "place" and tree.lower[target.lead[-1]] == "in"
        if is_passing or not patient.is_name:  # "wore a black jacket", "faced a test in Leeds"
            return False
    if patient.is_name:
        if clause.passive and not target.lead:  # "was voted ...", "was born ..."
            return verb in ("rename", "award")
        return bool(target.lead) or verb not in _LIGHT or patient.kind == "product" or len(clause.words) > 1
    # "The plant" is some particular plant, which the fact could not name.
    if has_noun_in_predicate or (tree.lower[patient.phrase.start] == "the" and verb not in _TRADES):
        return False
    if len(patient.tokens) > 1:  # "has weak cash flow" is not "has cash flow"
        return verb != "have" or tree.tag_near(patient.tokens.start, -1) != "JJ"
    is_trade = verb in _TRADES or (verb == "make" and tree.tag[clause.verb] == "VBZ")
    return is_trade and patient.phrase == patient.tokens and (not target.lead or agent is object_)


def _is_general_truth(tree: Tree, clause: Clause, target: Target, subject: End, object_: End) -> bool:
    """A common noun is no particular thing, so it has facts only as a kind: "Insulin lowers blood sugar"."""
    first = clause.words[0]
    is_simple = first == clause.verb or (clause.passive and tree.lemma[first] == "be")
    if not (is_simple and tree.tag[first] in ("VBZ", "VBP") and clause.origin in ("ROOT", "conj")):
        return False
    is_kind = subject.phrase == subject.tokens and not (object_.is_name and object_.kind != "product")
    is_specific = len(subject.tokens) > 1 or len(object_.tokens) > 1 or tree.tag[subject.head] == "NN"
    is_plain = all(tree.lower[token] in ("a", "an") for token in range(object_.phrase.start, object_.tokens.start))
    return is_kind and is_specific and is_plain and target.lead == target.argument.marker
