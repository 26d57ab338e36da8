import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kbuild.drawing.summary_graph import draw_summary
from kbuild.errors import UsageError
from kbuild.learn.summaries.choice import choose_lines, choose_triples
from kbuild.learn.summaries.lines import lines_of
from kbuild.learn.summaries.model import Example, scored, supported, train
from kbuild.learn.summaries.words import Words
from kbuild.pipeline.summaries import OWN_MODEL, SHIPPED_MODEL, line_rows, model_in, shipped_model, triple_rows
from kbuild.records.summaries import Material, Named, Said, Summary

NOUNS = ["barge", "crane", "depot", "engine", "forge", "granary", "hoist", "jetty", "kiln", "lock", "mast", "net"]


def material(*sentences, names=()):
    """A sentence is its text, or its text and its triples. `names` has a name, a kind and the words that mean it."""
    text, starts, statements = "", [], []
    ids = {word: f"concept:{name}" for name, _, words in names for word in words}
    for sentence, *triples in ([one] if isinstance(one, str) else one for one in sentences):
        starts.append(len(text))
        for subject, predicate, object_ in triples:
            parts = {"subject": subject, "predicate": predicate, "object": object_, "name": predicate}
            ends = {"subject_id": ids.get(subject), "object_id": ids.get(object_)}
            statements.append(Said(id=f"s{len(statements)}", start=len(text), **parts, **ends))
        text += sentence + " "
    concepts = [
        Named(f"concept:{name}", name, kind, [found.start() for found in re.finditer("|".join(words), text)])
        for name, kind, words in names
    ]
    return Material(id="d", name="Title", text=text, sentences=starts, statements=statements, concepts=concepts)


def weighed(*sentences, **options):
    return scored(material(*sentences, **options), shipped_model())


def shortest(sentence, *triples):
    return min((line.text for line in lines_of(Words(material((sentence, *triples))))), key=len)


odd = st.text(st.sampled_from('ab É1 ,.()"—-\n$')) | st.lists(st.sampled_from(NOUNS), max_size=9).map(" ".join)


@settings(max_examples=60)
@given(st.lists(st.lists(odd, min_size=1, max_size=6), min_size=1, max_size=3), st.integers(1, 30))
def test_lines_keep_to_the_length_never_repeat_and_lead_to_their_sentences(texts, length):
    documents = [weighed(*sentences) for sentences in texts]
    rows = line_rows(documents, length, None)
    assert sum(len(row["text"].split()) for row in rows) <= length
    assert len({row["text"] for row in rows}) == len(rows)
    assert bool(rows) == any(document.words.written for document in documents)
    for row in rows:
        assert row["sentence"] in [one.words.material.text[row["start"] : row["end"]] for one in documents]
        letters = iter(row["sentence"].lower())
        assert all(letter in letters for letter in re.findall(r"\w", row["text"].lower()))


def test_what_several_documents_retell_is_said_once():
    news = "A storm closed the harbour of Brinewick on the east coast."
    documents = [weighed(news, "Bakers sold more plum cake than ever."), weighed(news.replace("closed", "shut"))]
    assert sum("harbour" in line.text for line in choose_lines(documents, 100)) == 1


@pytest.mark.parametrize(
    ("sentence", "wanted"),
    [
        ("But the town council closed the old bridge (a ruin).", "The town council closed the old bridge."),
        ("OSLO — The town council closed the old bridge on Monday.", "The town council closed the old bridge."),
        (
            "The town council closed the old bridge, which had cracks, police said.",
            "The town council closed the old bridge, police said.",
        ),
        ("The town council closed the old bridge, which is not true.", None),
        ("The town council closed the old bridge (allegedly).", None),
        ('"The town council closed the old bridge (a ruin) today," she wrote.', None),
        ("When the town council closed the old bridge, a crowd came.", None),
        ("The town council closed the old bridge in Bath, Avon, on Monday.", None),
    ],
)
def test_a_line_drops_asides_and_keeps_what_qualifies_it(sentence, wanted):
    assert shortest(sentence, ("town council", "close", "the old bridge")) == (wanted or sentence)


def test_a_concept_is_summarised_by_its_own_sentences_and_triples():
    document = weighed(
        ("The flood ruined the harvest in the valley.", ("The flood", "ruin", "the harvest")),
        ("She opened a relief fund for the farmers.", ("She", "open", "a relief fund")),
        names=[("Ada Byrne", "person", ["She"])],
    )
    [line] = choose_lines([document], 50, "concept:Ada Byrne")
    assert line.text == "She [Ada Byrne] opened a relief fund for the farmers."
    [row] = triple_rows([document], None, "concept:Ada Byrne")
    assert (row["subject"], row["subject_node"], row["object"]) == ("Ada Byrne", "concept:Ada Byrne", "a relief fund")


def test_a_concept_s_summary_opens_with_its_definition_and_holds_no_code():
    names = [("Winch", "product", ["Winch"])]
    documents = [
        weighed(("Winch lifts the nets each day.", ("Winch", "lift", "the nets")), names=names),
        weighed(("Winch->set_load(net_count);", ("Winch", "set", "net_count")), "The nets are heavy.", names=names),
        weighed(("Winch is a tool for hauling.", ("Winch", "be", "a tool")), names=names),
    ]
    lines = choose_lines(documents, None, "concept:Winch")
    assert [line.text for line in lines] == ["Winch is a tool for hauling.", "Winch lifts the nets each day."]
    assert {triple.said.predicate for triple in choose_triples(documents, 9)} == {"be", "lift"}


def test_among_several_documents_a_triple_is_whole():
    named = ("Acme", "name", "the barge"), ("Acme", "name barge after", "Ada"), ("Acme", "name barge on", "Monday")
    documents = [
        weighed(("Acme named the barge after Ada on Monday.", *named), names=[("Ada", "person", ["Ada"])]),
        weighed("The barge left the jetty."),
    ]
    assert [triple.said.predicate for triple in choose_triples(documents, 9)] == ["name barge after"]


def test_a_node_takes_its_concept_s_name_only_if_it_means_it():
    names = [("Acme", "organization", ["oil firm Acme", "the sale of Acme"])]
    sentence = ("Now oil firm Acme fights the sale of Acme.", ("oil firm Acme", "fight", "the sale of Acme"))
    [row] = triple_rows([weighed(sentence, names=names)], None, None)
    assert (row["subject"], row["object"]) == ("Acme", "the sale of Acme")


def test_a_triple_is_chosen_once_and_supported_by_one_sentence():
    bought = ("Acme bought the steel mill.", ("Acme", "buy", "the steel mill"))
    document = weighed(bought, bought, ("Beta hired ten welders.", ("Beta", "hire", "ten welders")))
    assert sorted(triple.said.subject for triple in choose_triples([document], 9)) == ["Acme", "Beta"]
    assert supported(document.words, "Acme gets a steel mill.\nBeta waits.\nWelders strike.").tolist() == [1, 1, 0]


def story(seed):
    random = np.random.default_rng(seed)
    pairs = random.permutation(NOUNS).reshape(-1, 2)
    verbs = random.permutation(["lifts", "moves", "drags", "holds", "feeds", "warms"])
    return material(*((f"The {a} {v} the {b}.", (a, v, b)) for (a, b), v in zip(pairs, verbs, strict=True)))


@pytest.mark.parametrize("start", [None, shipped_model()], ids=["afresh", "adapted"])
def test_training_learns_where_the_summaries_come_from(start):
    examples = [Example(one := story(seed), one.text[one.sentences[-1] :]) for seed in range(80)]
    assert choose_lines([scored(story(99), shipped_model())], 5)[0].sentence < 5
    document = scored(story(99), train(examples, start))
    assert [line.sentence for line in choose_lines([document], 5)] == [5]
    assert choose_triples([document], 1)[0].said == document.words.material.statements[-1]


def test_the_shipped_model_holds_numbers_only_and_a_damaged_one_is_refused(tmp_path):
    assert re.fullmatch(r"[-\d.,e\[\]\s]+", SHIPPED_MODEL.read_text())
    (tmp_path / OWN_MODEL).write_text(json.dumps([[[[1.0]], [[1.0]]]] * 2))
    with pytest.raises(UsageError, match="learn summaries"):
        model_in(tmp_path)


def test_the_picture_shows_every_triple_as_plain_text(tmp_path):
    triples = [("Acme", "pay", r"$5 \frac <b> $6"), ("Beta", "sue", "Acme"), ("Acme", "owe", "Beta")]
    rows = triple_rows([weighed(*((" ".join(triple) + ".", triple) for triple in triples))], 9, None)
    draw_summary(Summary(name="$a$", kind="file", documents=1, lines=[], triples=rows, query=None), tmp_path / "a.svg")
    shown = set(re.findall(r">([^<>]+)</text>", (tmp_path / "a.svg").read_text()))
    assert shown == {"$a$", "Acme", "Beta", "pay", "sue", "owe", r"$5 \frac &lt;b&gt; $6"}
