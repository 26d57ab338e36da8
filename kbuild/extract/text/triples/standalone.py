"""Whether a triple stays true and telling when it is cut down to a concept, a predicate and a concept."""

from kbuild.extract.text.mentions.lexicon import OFFICES, PERSON_NOUNS
from kbuild.extract.text.triples import verbs
from kbuild.extract.text.triples.clauses import DIRECT, Clause
from kbuild.extract.text.triples.ends import End
from kbuild.extract.text.triples.normal import is_reversed
from kbuild.extract.text.triples.phrases import conjuncts
from kbuild.extract.text.triples.reliability import UNSURE_MODIFIERS, has_sure_subject, is_second_post, is_whole
from kbuild.extract.text.triples.roles import is_calling
from kbuild.extract.text.triples.tree import Tree
from kbuild.extract.text.triples.wordings import Target
from kbuild.records.mentions import word_set

_CIRCUMSTANCES = word_set("in at after before during since despite following amid because")
_PREPOSITIONS = word_set("""
    of in to for with as by on at from against into over about under through behind near around across beside alongside
""")
_POINTING = UNSURE_MODIFIERS | word_set("this that these those < here there one last next same similar earlier")
_ANYONE = OFFICES | word_set("""
    boss colleague critic customer favorite favourite figure friend head individual man member name official one person
    star user veteran victim winner witness woman
""")
_ANYTHING = word_set("technology product system service equipment device material operation")
_UTTERANCES = word_set("statement comment remark speech announcement interview")
_ADVERBS = word_set("also now still again later already first then once often")
_LONGEST_LEAD = 7
_LONGEST_PLAIN_SENTENCE = 18


def stands_alone(tree: Tree, clause: Clause, target: Target, subject: End, object_: End) -> bool:
    object_ = _without_aside(tree, clause, target, object_)
    if not (has_sure_subject(tree, clause, subject) and is_whole(tree, object_)):
        return False
    if tree.entity[subject.head] == "NORP" and subject.kind != "organization":  # "a Scot" is no one in particular
        return False
    if object_.anaphor and tree.lower[object_.head] not in ("him", "her", "company", "firm", "bank"):
        return False
    if not (_has_plain_lead(tree, target) and _is_reached_directly(tree, clause, target, object_)):
        return False
    if any(argument.role == "ccomp" for argument in clause.arguments):
        return False
    if _is_scene_of_quality(tree, clause, target) or (
        tree.is_technical and _is_jotting(tree, clause, subject, object_)
    ):
        return False
    if clause.implied or tree.lemma[clause.verb] == "be":
        return _classifies(tree, clause, target, subject, object_)
    return _needs_no_more(tree, clause, target, object_) and _is_telling(tree, clause, target, subject, object_)


def _is_jotting(tree: Tree, clause: Clause, subject: End, object_: End) -> bool:
    """Technical text is full of commands, labels and asides in brackets, which parse like sentences and appositions."""
    if subject.kind in ("person", "organization", "place"):
        return False
    if clause.implied or not tree.is_closed(clause.verb):
        return True
    if not subject.is_name:
        return tree.lemma[clause.verb] not in verbs.LAWS | verbs.EFFECTS
    tense = tree.tag[clause.words[0]]
    is_event = tense == "VBD" and (object_.is_name or tree.lemma[clause.verb] in verbs.RELATING)
    return not (clause.passive or is_event or tense in ("VBZ", "VBP"))


def _without_aside(tree: Tree, clause: Clause, target: Target, object_: End) -> End:
    """The object without a tail that the fact can spare: what is "a mill that makes paper" is a mill."""
    tail, verb = object_.tokens.stop, clause.implied or tree.lemma[clause.verb]
    if tail >= object_.phrase.stop or not (verb in ("is", "be") or verb in verbs.COMPLETE):
        return object_
    is_placed = tree.lower[tail] in ("in", "at", "on", "near")
    if object_.is_name:
        can_spare = is_placed or tree.is_time(tail) or (verb in ("beat", "defeat") and tree.word[tail][0].isdigit())
    else:
        is_described = tree.tag[tail] in ("WDT", "WP") or tree.lower[tail] in ("based", "located", "headquartered")
        is_placed = is_placed and not is_calling(tree.lower[object_.head])  # an adviser on trade is not just any
        is_one_of_a_kind = tree.lower[object_.phrase.start] in ("a", "an") and not target.lead
        can_spare = is_one_of_a_kind and (is_placed or is_described) and (verb in ("is", "be") or verb in verbs.TRADES)
    return object_._replace(phrase=range(object_.phrase.start, tail)) if can_spare else object_


def _has_plain_lead(tree: Tree, target: Target) -> bool:
    """Whether the words from verb to object are few, end in a preposition and point to nothing outside the fact."""
    argument, lead = target.argument, target.lead
    if argument.fronted or argument.role not in (*DIRECT, "prep", "agent") or tree.dep[target.head] == "pcomp":
        return False
    markers = {tree.lower[token] for token in (*lead[-1:], *argument.marker[-1:])}
    if len(lead) > _LONGEST_LEAD or not markers <= _PREPOSITIONS:
        return False
    if target.depth and _is_named(tree, lead[-2]):
        return False  # "beat Ada Byrne of Peru" is not about Peru
    if target.depth and argument.marker and tree.lower[argument.marker[-1]] != "as" and not _is_party(tree, target):
        return False  # two steps away from the verb, as in "fell to an early goal against Peru"
    if argument.role == "attr" and any(tree.tag[token] == "PRP$" for token in lead):
        return False
    is_location = target.depth and tree.lower[lead[-1]] in ("in", "at") and argument.role != "attr"
    if is_location and sum(tree.pos[token] == "ADP" for token in lead) > 1:
        return False  # where a thing that is only mentioned in passing happens to be
    return not any(tree.tag[token] in ("PRP", "WDT", ",") or tree.lower[token] in _POINTING for token in lead)


def _is_scene_of_quality(tree: Tree, clause: Clause, target: Target) -> bool:
    """As in "is too costly in Leeds"."""
    is_placed = bool(target.lead) and tree.lower[target.lead[-1]] in ("in", "at", "on")
    return is_placed and any(other.role == "acomp" and tree.tag[other.head] != "VBN" for other in clause.arguments)


def _is_named(tree: Tree, token: int) -> bool:
    return (
        tree.is_name(token)
        and tree.lower[token] not in OFFICES
        and (bool(tree.entity[token]) or not is_calling(tree.lower[token]))
    )


def _is_party(tree: Tree, target: Target) -> bool:
    """As in "merged with a unit of Acme" and "invested in shares of Acme"."""
    marker = tree.lower[target.argument.marker[-1]]
    return target.depth == 1 and marker in ("with", "to", "from", "in", "into") and tree.lower[target.lead[-1]] == "of"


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
    is_post = target.depth == 1 and target.argument.role == "attr" and is_second_post(tree, lead[-2])
    start = (lead[0] if lead else first) if clause.implied or is_post else clause.verb + 1
    is_party = lead != target.argument.marker and not target.depth and tree.lower[lead[-1]] in ("from", "to", "with")
    if is_party and object_.is_name and tree.lemma[clause.verb] in verbs.COMPLETE:
        return 0 <= first - start <= 3 * _LONGEST_LEAD  # "bought Beta for 5 mln dlrs from Gamma"
    return start <= first and all(
        token in lead or token in clause.words or _is_skippable(tree, token) for token in range(start, tree.left[first])
    )


def _is_skippable(tree: Tree, token: int) -> bool:
    is_adverb = tree.pos[token] == "ADV" and (tree.lower[token].endswith("ly") or tree.lower[token] in _ADVERBS)
    return is_adverb or tree.word[token] == "<" or tree.is_time(token + (tree.pos[token] == "ADP"))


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
        is_passing = is_passing and not any(tree.tag[token] == "JJS" for token in target.lead)
        lacks_noun = target.argument.role == "attr" and tree.pos[target.argument.head] not in ("NOUN", "PROPN")
        is_paired = tree.dep[object_.head] == "conj" or "CC" in (
            tree.tag_near(object_.head, -1),
            tree.tag_near(object_.head, 1),
        )
        is_partner = is_paired and len(object_.tokens) == 1 and object_.kind != "place"  # "at Byrne and Cole"
        # In "director for Consumer Products at Acme", the capitals name a portfolio.
        has_employer = tree.lower[object_.tokens.stop : object_.tokens.stop + 1] in (["at"], ["with"])
        return object_.is_name and not (has_employer or is_passing or lacks_noun or is_partner)
    if object_.is_name or tree.tag[object_.head] not in ("NN", "NNP"):
        return False
    article = tree.lower[object_.phrase.start]
    if clause.origin == "naming" or (clause.origin != "title" and article not in ("a", "an", "the")):
        return False
    if len(object_.tokens) > 1:
        return clause.origin != "appos" or subject.kind != "person" or is_calling(tree.lower[object_.head])
    before = range(object_.phrase.start, object_.tokens.start)
    is_plain = all(tree.lower[token] in ("a", "an") or tree.entity[token] == "NORP" for token in before)
    noun = tree.lower[object_.head]
    is_trade = clause.origin == "title" or noun in PERSON_NOUNS or noun.endswith(("ist", "ian", "eer", "pher", "tect"))
    return subject.kind == "person" and is_plain and is_trade and noun not in _ANYONE


def _needs_no_more(tree: Tree, clause: Clause, target: Target, object_: End) -> bool:
    """Whether the verb is complete without what comes later; "accuse Acme of fraud" is not."""
    if (
        tree.tag_near(object_.tokens[-1], 1) in ("TO", "VBN", "VBD", "RP")
        and tree.lemma[clause.verb] not in verbs.COMPLETE
    ):
        return clause.origin in ("relcl", "acl") and tree.tag_near(object_.tokens[-1], 1) == "VBD"
    later = clause.arguments[clause.arguments.index(target.argument) + 1 :]
    following = next((other for other in later if not other.fronted and not tree.is_time(other.head)), None)
    if following is None:
        return True
    if following.role in DIRECT:
        return False
    start = following.marker[0] if following.marker else following.head
    is_set_off = tree.follows_comma(start) and tree.child(target.head, ("appos", "relcl")) is None
    if tree.lemma[clause.verb] in verbs.COMPLETE or is_set_off:
        return True
    if tree.lower[start] == "from" and tree.lower[object_.phrase.start - 1] == "to" and object_.kind != "place":
        return False  # a change of level: "cut to B from A"
    if following.marker:
        return (
            bool(target.argument.marker)
            or (target.depth > 0 and tree.lower[start] == "for")
            or tree.lower[start] in _CIRCUMSTANCES
        )
    return following.role == "advcl" and tree.tag[tree.left[start]] in ("IN", "WRB")


def _is_telling(tree: Tree, clause: Clause, target: Target, subject: End, object_: End) -> bool:
    verb, is_direct = tree.lemma[clause.verb].lower(), target.lead == target.argument.marker
    has_noun_in_predicate = not is_direct
    if (verb, subject.kind, object_.kind) == ("report", "person", "person"):
        return is_direct and [tree.lower[token] for token in target.lead] == ["to"]
    if verb in verbs.NEVER_TELLING or (verb in verbs.EMPTY and not (has_noun_in_predicate and object_.is_name)):
        return False
    if verb in verbs.MUTUAL and is_direct and target.lead and tree.lower[target.lead[-1]] != "with":
        return False  # "Acme met in Paris" lacks the other party
    is_anecdote = subject.kind == "person" and has_noun_in_predicate
    if verb not in verbs.RELATING and (is_anecdote or not _is_plain_sentence(tree, clause)):
        return False
    if verb in verbs.FIXTURES and tree.tag[clause.verb] in ("VBZ", "VBP") and subject.is_name:
        return False  # "Leeds play York" is yet to happen
    if _is_scene_of_deed(tree, clause, target, object_):
        return False
    if has_noun_in_predicate and any(tree.lemma[token] in _UTTERANCES for token in target.lead):
        return False
    agent, patient = (object_, subject) if is_reversed(clause, target) else (subject, object_)
    if not agent.is_name:
        return verb not in verbs.LIGHT and _is_general_truth(tree, clause, target, subject, object_)
    if verb == "join" and patient.kind == "person":  # "joined her in calling for ..."
        return False
    is_deed = (verb in verbs.COMPLETE or verb in verbs.TRADES) and verb not in verbs.MUTUAL
    if agent.kind == "person" and not is_deed:
        is_passing = has_noun_in_predicate and patient.kind == "place" and tree.lower[target.lead[-1]] == "in"
        if is_passing or not patient.is_name:  # "wore a black jacket", "faced a test in Leeds"
            return False
    if patient.is_name:
        if clause.passive and tree.lower[clause.verb - 1] in ("pct", "%", "cent", "percent", "partly", "partially"):
            return False  # "is 40% owned by"
        shared = conjuncts(tree, object_.head)[-1]
        if shared != object_.head and tree.pos[shared] == "NOUN" and tree.is_name(tree.left[shared]):
            return False  # "won the Leeds and York finals"
        if not clause.passive and " ".join([verb, *(tree.lower[token] for token in target.lead)]) in verbs.UNFINISHED:
            return False
        if clause.passive and not target.lead:  # "was voted ...", "was born ..."
            return verb in ("rename", "award")
        return bool(target.lead) or verb not in verbs.LIGHT or patient.kind == "product" or len(clause.words) > 1
    if clause.origin == "acl" and not clause.passive and not tree.follows_comma(clause.verb):  # "a Cup winning captain"
        return False
    if not (verb in verbs.DEALING or _is_plain_sentence(tree, clause)):  # "increased market share"
        return False
    if clause.passive and tree.lower[patient.head] in OFFICES:  # director of what?
        return False
    # "The plant" is some particular plant, which the fact could not name.
    if has_noun_in_predicate or (tree.lower[patient.phrase.start] == "the" and verb not in verbs.TRADES):
        return False
    if len(patient.tokens) > 1:  # "has weak cash flow" is not "has cash flow"
        return verb != "have" or tree.tag_near(patient.tokens.start, -1) != "JJ"
    is_trade = verb in verbs.TRADES or (verb == "make" and tree.tag[clause.verb] == "VBZ")
    return (
        is_trade
        and tree.lemma[patient.head] not in _ANYTHING
        and patient.phrase == patient.tokens
        and (not target.lead or agent is object_)
    )


def _is_scene_of_deed(tree: Tree, clause: Clause, target: Target, object_: End) -> bool:
    """As in "was beaten at Leeds" and "signed the deal in Leeds", where the other party or the deal is unnamed."""
    if not target.lead or tree.lower[target.lead[-1]] not in ("at", "on", "in"):
        return False
    verb, marker = tree.lemma[clause.verb], tree.lower[target.lead[-1]]
    if verb in verbs.STAGED and marker != "in":
        return True
    return tree.lower[target.lead[0]] == "the" and object_.kind == "place" and verb in verbs.STAGED | {"sign"}


def _is_plain_sentence(tree: Tree, clause: Clause) -> bool:
    """Whether the clause is the point of a short sentence, so that any verb will do."""
    root = clause.chain[0]
    while tree.dep[root] == "conj" and tree.head[root] < root:
        root = tree.head[root]
    return tree.dep[root] == "ROOT" and tree.right[root] - tree.left[root] <= _LONGEST_PLAIN_SENTENCE


def _is_general_truth(tree: Tree, clause: Clause, target: Target, subject: End, object_: End) -> bool:
    """A common noun is no particular thing, so it has facts only as a kind: "Insulin lowers blood sugar"."""
    first = clause.words[0]
    is_simple = first == clause.verb or (clause.passive and tree.lemma[first] == "be")
    if not (is_simple and tree.tag[first] in ("VBZ", "VBP") and clause.origin in ("ROOT", "conj")):
        return False
    is_law = tree.lemma[clause.verb] in verbs.LAWS
    if is_law and object_.is_name and len(subject.tokens) > 1 and tree.lower[subject.phrase.start] == "the":
        return target.lead == target.argument.marker  # "The billing service depends on Redis"
    is_kind = subject.phrase == subject.tokens and not (object_.is_name and object_.kind != "product")
    is_specific = is_law or len(subject.tokens) > 1 or len(object_.tokens) > 1 or tree.tag[subject.head] == "NN"
    is_plain = all(tree.lower[token] in ("a", "an") for token in range(object_.phrase.start, object_.tokens.start))
    return is_kind and is_specific and is_plain and target.lead == target.argument.marker
