import pytest

from kbuild.extract.text.statements import find_statements
from kbuild.records.mentions import Mention

BUYS = "Acme/NNP/nsubj/1 bought/VBD/ROOT/1 Beta/NNP/dobj/1"


def reported(verb, tag="VBD"):
    return f"Ada/NNP/nsubj/1 {verb}/{tag}/ROOT/1 Acme/NNP/nsubj/3 bought/VBD/ccomp/1 Beta/NNP/dobj/3"


def infinitive(verb):
    return f"Acme/NNP/nsubj/1 {verb}/VBD/ROOT/1 to/TO/aux/3 buy/VB/xcomp/1 Beta/NNP/dobj/3"


@pytest.fixture
def facts(analysed):
    def facts_of(text):
        mentions, statements = analysed(text)
        return {
            f"{mentions[s.subject].form}|{s.predicate}|{mentions[s.object].form}"
            for s in statements
            if s.self_contained and not s.negated and s.modality is None
        }

    return facts_of


FACTS = {
    "active": (BUYS, {"Acme|buy|Beta"}),
    "passive": (
        "Beta/NNP/nsubjpass/2 was/VBD/auxpass/2 bought/VBN/ROOT/2 by/IN/agent/2 Acme/NNP/pobj/3",
        {"Acme|buy|Beta"},
    ),
    "passive without agent": (
        "Acme/NNP/nsubjpass/2 is/VBZ/auxpass/2 based/VBN/ROOT/2 in/IN/prep/2 Leeds/NNP/pobj/3",
        {"Acme|be based in|Leeds"},
    ),
    "phrasal verb": ("Acme/NNP/nsubj/1 took/VBD/ROOT/1 over/RP/prt/1 Beta/NNP/dobj/1", {"Acme|take over|Beta"}),
    "further argument": (BUYS + " from/IN/prep/1 Gamma/NNP/pobj/3", {"Acme|buy|Beta", "Acme|buy Beta from|Gamma"}),
    "two objects": (BUYS + " and/CC/cc/2 Gamma/NNP/conj/2", {"Acme|buy|Beta", "Acme|buy|Gamma"}),
    "alternatives": (BUYS + " or/CC/cc/2 Gamma/NNP/conj/2", set()),
    "two verbs": (BUYS + " and/CC/cc/1 sold/VBD/conj/1 Gamma/NNP/dobj/4", {"Acme|buy|Beta", "Acme|sell|Gamma"}),
    "contrast": (BUYS + " ,/,/punct/1 not/RB/neg/1 Gamma/NNP/dep/1", {"Acme|buy|Beta"}),
    "a share is not the whole": (
        "Acme/NNP/nsubj/1 bought/VBD/ROOT/1 5/CD/nummod/3 %/NN/dobj/1 of/IN/prep/3 Beta/NNP/pobj/4",
        {"Acme|buy 5 % of|Beta"},
    ),
    "an officer is not the firm": (
        "The/DT/det/1 chairman/NN/nsubj/4 of/IN/prep/1 Acme/NNP/pobj/2 bought/VBD/ROOT/4 Beta/NNP/dobj/4",
        set(),
    ),
    "a verb that needs more": (
        "Ada/NNP/nsubj/1 accused/VBD/ROOT/1 Acme/NNP/dobj/1 of/IN/prep/1 fraud/NN/pobj/3",
        set(),
    ),
    "relative clause": (
        "Ada/NNP/nsubj/6 ,/,/punct/0 who/WP/nsubj/3 founded/VBD/relcl/0 Acme/NNP/dobj/3 ,/,/punct/0 left/VBD/ROOT/6",
        {"Ada|found|Acme"},
    ),
    "participle": (
        "Ada/NNP/nsubj/1 left/VBD/ROOT/1 after/IN/prep/1 visiting/VBG/pcomp/2 Leeds/NNP/dobj/3",
        {"Ada|visit|Leeds"},
    ),
    "possessive and apposition": (
        "Acme/NNP/poss/2 's/POS/case/0 chairman/NN/nsubj/6 ,/,/punct/2 Ada/NNP/appos/2 ,/,/punct/2 left/VBD/ROOT/6 "
        "Leeds/NNP/dobj/6",
        {"Ada|be chairman of|Acme", "Ada|leave|Leeds"},
    ),
    "title": (
        "Former/JJ/amod/3 Acme/NNP/compound/2 Chairman/NNP/compound/3 Ada/NNP/nsubj/4 left/VBD/ROOT/4",
        {"Ada|be former chairman of|Acme"},
    ),
    "a place is no employer": ("Leeds/NNP/compound/1 banker/NN/compound/2 Ada/NNP/nsubj/3 left/VBD/ROOT/3", set()),
    "address": (
        "Ada/NNP/nsubj/1 left/VBD/ROOT/1 Lyon/NNP/dobj/1 ,/,/punct/2 France/NNP/appos/2",
        {"Ada|leave|Lyon", "Lyon|be in|France"},
    ),
    "general truth": ("insulin/NN/nsubj/1 lowers/VBZ/ROOT/1 glucose/NN/dobj/1", {"insulin|lower|glucose"}),
    "some particular firm": ("The/DT/det/1 firm/NN/nsubj/2 bought/VBD/ROOT/2 Beta/NNP/dobj/2", set()),
    "unresolved pronoun": ("It/PRP/nsubj/1 bought/VBD/ROOT/1 Beta/NNP/dobj/1", set()),
    "reported speech": (reported("said"), {"Acme|buy|Beta"}),
    "agreement": (infinitive("agreed"), {"Acme|agree to buy|Beta"}),
    "appointment": (
        "Acme/NNP/nsubj/1 named/VBD/ROOT/1 Ada/NNP/dobj/1 as/IN/prep/1 its/PRP$/poss/5 chairman/NN/pobj/3",
        {"Ada|be appointed chairman by|Acme"},
    ),
    "announced appointment": (
        "Acme/NNP/nsubj/1 said/VBD/ROOT/1 Ada/NNP/nsubjpass/4 was/VBD/auxpass/4 named/VBN/ccomp/1 chairman/NN/oprd/4",
        {"Ada|be appointed chairman by|Acme"},
    ),
    "someone else's appointment": (
        "Acme/NNP/nsubj/1 said/VBD/ROOT/1 Ada/NNP/nsubjpass/4 was/VBD/auxpass/4 named/VBN/ccomp/1 chairman/NN/oprd/4 "
        "of/IN/prep/5 Beta/NNP/pobj/6",
        {"Ada|be named chairman of|Beta"},
    ),
    "signed agreement": (
        "Acme/NNP/nsubj/1 signed/VBD/ROOT/1 an/DT/det/3 agreement/NN/dobj/1 to/TO/aux/5 buy/VB/acl/3 Beta/NNP/dobj/5",
        {"Acme|agree to buy|Beta"},
    ),
    "a part of a firm": (
        "Acme/NNP/nsubj/1 bought/VBD/ROOT/1 Beta/NNP/poss/4 's/POS/case/2 mill/NN/dobj/1",
        {"Acme|buy mill of|Beta"},
    ),
    "shares": (
        "Acme/NNP/nsubj/1 holds/VBZ/ROOT/1 500/CD/nummod/4 Beta/NNP/compound/4 shares/NNS/dobj/1",
        {"Acme|hold shares of|Beta"},
    ),
    "a unit acts under its own name": (
        "Acme/NNP/poss/3 's/POS/case/0 Beta/NNP/compound/3 unit/NN/nsubj/4 bought/VBD/ROOT/4 Gamma/NNP/dobj/4",
        {"Beta|be unit of|Acme", "Beta|buy|Gamma"},
    ),
    "a clause on a description": (
        "Acme/NNP/nsubj/1 is/VBZ/ROOT/1 a/DT/det/3 firm/NN/attr/1 based/VBN/acl/3 in/IN/prep/4 Leeds/NNP/pobj/5",
        {"Acme|be based in|Leeds"},
    ),
    "two posts": (
        "Ada/NNP/nsubj/1 is/VBZ/ROOT/1 founder/NN/attr/1 and/CC/cc/2 chairman/NN/conj/2 of/IN/prep/4 Acme/NNP/pobj/5",
        {"Ada|be chairman of|Acme"},
    ),
    "a part owner": (
        "Beta/NNP/nsubjpass/3 was/VBD/auxpass/3 partly/RB/advmod/3 bought/VBN/ROOT/3 by/IN/agent/3 Acme/NNP/pobj/4",
        set(),
    ),
    "the scene of an unnamed deal": (
        "Acme/NNP/nsubj/1 signed/VBD/ROOT/1 the/DT/det/3 deal/NN/dobj/1 in/IN/prep/1 Leeds/NNP/pobj/4",
        set(),
    ),
    "a participle that describes": ("Acme/NNP/nsubj/3 selling/VBG/acl/0 steel/NN/dobj/1 left/VBD/ROOT/3", set()),
    "a fixture": ("Leeds/NNP/nsubj/1 plays/VBZ/ROOT/1 Lyon/NNP/dobj/1", set()),
    "any verb in a short sentence": ("Ada/NNP/nsubj/1 outpaced/VBD/ROOT/1 Acme/NNP/dobj/1", {"Ada|outpaced|Acme"}),
    "a passing detail in a long one": (
        "Ada/NNP/nsubj/1 outpaced/VBD/ROOT/1 Acme/NNP/dobj/1" + " ,/,/punct/1" * 20,
        set(),
    ),
    "a name that opens the next sentence": (
        BUYS + " Gamma/NNP/nsubj/4 left/VBD/ROOT/4 Leeds/NNP/dobj/4",
        {"Acme|buy|Beta", "Gamma|leave|Leeds"},
    ),
}


@pytest.mark.parametrize(("text", "expected"), FACTS.values(), ids=FACTS)
def test_facts(facts, text, expected):
    assert facts(text) == expected


def test_a_person_of_a_firm_is_affiliated_with_it(parsed):
    doc = parsed("Ada/NNP/compound/1 Byrne/NNP/nsubj/4 of/IN/prep/1 Acme/NNP/pobj/2 left/VBD/ROOT/4")
    mentions = [
        Mention(start=span.start_char, end=span.end_char, sentence=0, surface=span.text, form=span.text, kind=kind)
        for span, kind in ((doc[:2], "person"), (doc[3:4], "organization"))
    ]
    [statement] = find_statements(doc, mentions)
    assert (statement.subject, statement.predicate, statement.object) == (0, "be affiliated with", 1)


UNASSERTED = {
    "not": ("Acme/NNP/nsubj/3 did/VBD/aux/3 not/RB/neg/3 buy/VB/ROOT/3 Beta/NNP/dobj/3", True, None),
    "neither": (
        "Neither/CC/preconj/1 Acme/NNP/nsubj/4 nor/CC/cc/1 Gamma/NNP/conj/1 bought/VBD/ROOT/4 Beta/NNP/dobj/4",
        True,
        None,
    ),
    "may": ("Acme/NNP/nsubj/2 may/MD/aux/2 buy/VB/ROOT/2 Beta/NNP/dobj/2", False, "possible"),
    "shared modal": (
        "Acme/NNP/nsubj/2 will/MD/aux/2 buy/VB/ROOT/2 Beta/NNP/dobj/2 and/CC/cc/2 sell/VB/conj/2 Gamma/NNP/dobj/5",
        False,
        "future",
    ),
    "question": (BUYS + " ?/./punct/1", False, "question"),
    "condition and consequence": (
        "If/IN/mark/2 Acme/NNP/nsubj/2 buys/VBZ/advcl/5 Beta/NNP/dobj/2 "
        "Ada/NNP/nsubj/5 buys/VBZ/ROOT/5 Gamma/NNP/dobj/5",
        False,
        "conditional",
    ),
    "hedge": ("Acme/NNP/nsubj/2 allegedly/RB/advmod/2 bought/VBD/ROOT/2 Beta/NNP/dobj/2", False, "uncertain"),
    "denial": (reported("denied"), False, "denied"),
    "belief": (reported("believes", "VBZ"), False, "claimed"),
    "wish": (infinitive("wants"), False, "wished"),
    "failure": (infinitive("failed"), False, "unrealised"),
}


@pytest.mark.parametrize(("text", "negated", "modality"), UNASSERTED.values(), ids=UNASSERTED)
def test_what_is_not_asserted_is_marked_and_gives_no_fact(analysed, facts, text, negated, modality):
    _, statements = analysed(text)
    assert {(statement.negated, statement.modality) for statement in statements} == {(negated, modality)}
    assert facts(text) == set()


def test_reported_speech_keeps_its_speaker(analysed):
    _, [statement] = analysed(reported("said"))
    assert (statement.speaker, statement.subject_text, statement.object_text) == ("Ada", "Acme", "Beta")


def test_a_date_stays_a_value(analysed):
    _, [_, dated] = analysed(BUYS + " in/IN/prep/1 1999/CD/pobj/3")
    assert (dated.predicate, dated.object, dated.object_text) == ("buy Beta in", None, "1999")


def test_a_row_of_figures_says_nothing(analysed):
    assert analysed(BUYS + " 12/CD/dep/1" * 8)[1] == []


@pytest.mark.parametrize(("form", "is_fact"), [("Gamma", True), ("Acme", False)])
def test_a_pronoun_resolved_past_a_name_of_its_own_sentence_gives_no_fact(parsed, form, is_fact):
    doc = parsed(
        "Acme/NNP/nsubj/1 left/VBD/ROOT/1 "
        "Gamma/NNP/nsubj/3 said/VBD/ROOT/3 it/PRP/nsubj/5 bought/VBD/ccomp/3 Beta/NNP/dobj/5"
    )

    def mention(token, sentence, **fields):
        place = {"start": token.idx, "end": token.idx + len(token), "sentence": sentence}
        return Mention(**{"surface": token.text, "form": token.text, "kind": "organization", **place, **fields})

    pronoun = mention(doc[4], 1, form=form, anaphor=True, antecedent=["Acme", "Gamma"].index(form))
    [statement] = find_statements(doc, [mention(doc[0], 0), mention(doc[2], 1), pronoun, mention(doc[6], 1)])
    assert (statement.subject, statement.object, statement.self_contained) == (2, 3, is_fact)
