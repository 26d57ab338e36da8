import cProfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from kbuild.extract.text.statements import find_statements
from kbuild.extract.text.triples import triple_rows

PASSIVE = "Beta/NNP/nsubjpass/2 was/VBD/auxpass/2 bought/VBN/ROOT/2 by/IN/agent/2 Acme/NNP/pobj/3"


def test_a_row_has_the_sentences_words_then_the_normal_form(parsed):
    [row] = triple_rows(parsed(PASSIVE))
    assert list(row)[:6] == ["sentence", "subject", "predicate", "object", "arguments", "confidence"]
    assert row.pop("confidence") > 0.5
    assert row == {
        "sentence": "Beta was bought by Acme",
        "subject": "Beta",
        "predicate": "was bought by",
        "object": "Acme",
        "arguments": [],
        "normal_subject": "Acme",
        "normal_predicate": "buy",
        "normal_object": "Beta",
        "negated": False,
        "modality": None,
        "speaker": None,
    }


def test_each_argument_is_reported(parsed):
    doc = parsed("Acme/NNP/nsubj/1 bought/VBD/ROOT/1 Beta/NNP/dobj/1 in/IN/prep/1 1999/CD/pobj/3")
    found = {(row["predicate"], row["object"], *row["arguments"]) for row in triple_rows(doc)}
    assert ("bought", "Beta") in found
    assert len(found & {("bought Beta in", "1999"), ("bought", "Beta", "in 1999")}) == 1


def test_a_true_short_triple_is_not_scored_as_wrong(parsed):
    doc = parsed("Acme/NNP/nsubj/1 bought/VBD/ROOT/1 Beta/NNP/dobj/1 in/IN/prep/1 1999/CD/pobj/3")
    assert min(row["confidence"] for row in triple_rows(doc)) > 0.4


WORDINGS = {
    "spliced sentences": (
        "Ada/NNP/nsubj/1 left/VBD/ccomp/5 Leeds/NNP/dobj/1 ;/:/punct/5 "
        "Acme/NNP/nsubj/5 bought/VBD/ROOT/5 Beta/NNP/dobj/5",
        {("Ada", "left", "Leeds"), ("Acme", "bought", "Beta")},
    ),
    "a connective": (
        "For/IN/prep/3 example/NN/pobj/0 Acme/NNP/nsubj/3 bought/VBD/ROOT/3 Beta/NNP/dobj/3",
        {("Acme", "bought", "Beta")},
    ),
    "an adverb before the complement": (
        "Ada/NNP/nsubj/1 is/VBZ/ROOT/1 also/RB/advmod/1 chairman/NN/attr/1",
        {("Ada", "is also", "chairman")},
    ),
}


@pytest.mark.parametrize(("text", "expected"), WORDINGS.values(), ids=WORDINGS)
def test_wordings(parsed, text, expected):
    rows = triple_rows(parsed(text))
    assert {(row["subject"], row["predicate"], row["object"], *row["arguments"]) for row in rows} == expected


def test_an_empty_text_says_nothing():
    assert list(triple_rows(Doc(Vocab()))) == find_statements(Doc(Vocab()), []) == []


TOKENS = """Acme/NNP Ada/NNP Leeds/NNP France/NNP chairman/NN 's/POS bought/VBD bought/VBN buying/VBG is/VBZ said/VBD
may/MD to/TO of/IN in/IN according/VBG if/IN and/CC not/RB who/WP it/PRP the/DT 1999/CD ,/, "/`` >/X ?/.
its/PRP$ unit/NN firm/NN based/VBN -/HYPH named/VBD agreed/VBD Beta/NNP shares/NNS""".split()  # noqa: SIM905
DEPS = """nsubj nsubj nsubjpass dobj dobj attr prep pobj pobj agent conj cc appos poss case relcl acl advcl ccomp xcomp
pcomp aux auxpass neg mark prt compound punct npadvmod advmod parataxis expl dative preconj""".split()  # noqa: SIM905


@st.composite
def parses(draw):
    """Any tree at all, crossing branches included: a parser's mistakes have no grammar."""
    order = draw(st.permutations(range(draw(st.integers(1, 12)))))
    heads = {token: order[draw(st.integers(0, max(0, rank - 1)))] for rank, token in enumerate(order)}
    return " ".join(
        f"{draw(st.sampled_from(TOKENS))}/{'ROOT' if head == token else draw(st.sampled_from(DEPS))}/{head}"
        for token, head in sorted(heads.items())
    )


@settings(max_examples=600)
@given(parses())
def test_any_parse_gives_well_formed_results(parsed, analysed, text):
    doc = parsed(text)
    words = {token.text for token in doc}
    rows = list(triple_rows(doc))
    told = [
        (row["subject"], *sorted(" ".join([row["predicate"], row["object"], *row["arguments"]]).split()))
        for row in rows
    ]
    assert len(set(told)) == len(told)
    for row in rows:
        assert set(" ".join([row["subject"], row["object"], *row["arguments"]]).split()) <= words
        assert set(row["predicate"].split()) <= words | {"is", "in", "has"}
        assert 0 <= row["confidence"] <= 1
    mentions, statements = analysed(text)
    for statement in statements:
        ends = [end for end in (statement.subject, statement.object) if end is not None]
        assert len(ends) >= 1 + statement.self_contained
        assert all(end < len(mentions) for end in ends)
        assert statement.predicate


RUN_ONS = {
    "clauses": lambda n: f"Acme/NNP/nsubj/{n + 1} bought/VBD/conj/{n - 2} Beta/NNP/dobj/{n + 1}",
    "one verb's clauses": lambda n: f"Acme/NNP/nsubj/{n + 1} bought/VBD/ccomp/1 Beta/NNP/dobj/{n + 1}",
    "phrases": lambda n: f"of/IN/prep/{n - 1} the/DT/det/{n + 2} chairman/NN/pobj/{n}",
    "list": lambda n: f",/,/punct/{n - 1} and/CC/cc/{n - 1} Gamma/NNP/conj/{n - 1}",
    "appositions": lambda n: f",/,/punct/2 the/DT/det/{n + 2} chairman/NN/appos/2",
    "relatives": lambda n: f"who/WP/nsubj/{n + 1} bought/VBD/relcl/2 Beta/NNP/dobj/{n + 1}",
}


@pytest.mark.parametrize("piece", RUN_ONS.values(), ids=RUN_ONS)
def test_a_run_on_sentence_costs_no_more_a_word(parsed, piece):
    def cost(pieces):
        doc = parsed(
            " ".join(["Acme/NNP/nsubj/1 bought/VBD/ROOT/1 Beta/NNP/dobj/1", *map(piece, range(3, 3 * pieces, 3))])
        )
        with cProfile.Profile() as profile:
            size = sum(len(row["subject"] + row["predicate"] + row["object"]) for row in triple_rows(doc))
        return sum(entry.callcount for entry in profile.getstats()), size

    (small_calls, small_size), (calls, size) = cost(200), cost(2000)
    assert 0 < size < 15 * small_size
    assert calls < 15 * small_calls
