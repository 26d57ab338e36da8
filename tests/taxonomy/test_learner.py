import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild.extract.taxonomy.phrases import phrase_of
from kbuild.extract.taxonomy.usage import usage_of
from kbuild.learn.taxonomy.between import Between, features
from kbuild.learn.taxonomy.judge import Judge
from kbuild.learn.taxonomy.model import shipped_between, shipped_nouns, shipped_weights
from kbuild.learn.taxonomy.signals import Evidence
from kbuild.learn.taxonomy.training import closed_world, trained
from kbuild.learn.taxonomy.wordnet import WordNet
from kbuild.pipeline.taxonomy_corpus import term_called
from kbuild.pipeline.taxonomy_links import Edge, settled
from kbuild.records.hierarchy import ancestors, parents_of


@pytest.fixture(scope="module")
def wordnet():
    return WordNet(shipped_nouns(), ["neuron", "leukocyte", "osteoblast", "gamete", "axon", "chromosome"])


@pytest.fixture(scope="module")
def judge_of(wordnet):
    def judge(sentences, *names):
        texts = [(f"d{at}", sentence, [0]) for at, sentence in enumerate(sentences)]
        usage = usage_of(texts, {phrase: phrase for phrase in map(phrase_of, names)}, wordnet.nouns.senses)
        return Judge(Evidence(usage, wordnet, {}, shipped_between(), 1.0), shipped_weights(), term_called)

    return judge


@pytest.mark.parametrize(
    ("sentence", "claims"),
    [
        (
            "They sell metals such as zinc, tin and lead.",
            {(name, "such as", "metal") for name in ("zinc", "tin", "lead")},
        ),
        ("We sell such metals as tin.", {("tin", "such as", "metal")}),
        ("Soft metals (e.g. tin) bend.", {("tin", "such as", "soft metal")}),
        ("Zinc, tin and other metals fell.", {("zinc", "and other", "metal"), ("tin", "and other", "metal")}),
        ("Several metals, including tin, rose.", {("tin", "including", "metal")}),
        ("Zinc (Zn) is a brittle, bluish metal found in ore.", {("zinc", "definition", "brittle bluish metal")}),
        ("Tin is a kind of metal.", {("tin", "definition", "metal")}),
        ("Tin, a metal, bends.", {("tin", "apposition", "metal")}),
        ("They sued the mining firm Acme.", {("acme", "title", "mining firm")}),
        ("Makers of metals such as Acme lost.", {("acme", "loose", "metal")}),
        ("They make goods such as tin cans.", set()),
        ("The price of tin is a scandal.", set()),
        ("Tin is not a metal.", set()),
        ("Tin may be a metal.", set()),
        ("It shines in a way like tin.", set()),
        ("It is a metal. It's a metal.", set()),
    ],
)
def test_patterns(judge_of, sentence, claims):
    found = judge_of([sentence], "zinc", "tin", "lead", "Acme", "IT").evidence.usage.claims
    assert {(name, claim.pattern, " ".join(claim.broader)) for name in found for claim in found[name]} == claims


WORDS = "tin Acme metals such as is a the , and other of kind ( ) . : rare called"


@given(st.lists(st.sampled_from(WORDS.split())))
def test_any_words_give_claims_of_known_phrases_only(words):
    usage = usage_of([("d", " ".join(words), [0])], {"tin": "tin", "acme": "acme", "kind": "kind"}, {"metal"})
    assert usage.claims.keys() <= usage.frequency.keys() <= {"tin", "acme", "kind"}


def test_the_words_between_are_the_papers_features(judge_of):
    gaps = judge_of(["A dog, as animal.", "A dog is far too often an animal."], "dog", "animal").evidence.usage.gaps
    assert features(gaps, "dog", "animal") == {"<,", "<as", "<, as"}
    assert features(gaps, "animal", "dog") == {">,", ">as", ">, as"}


@given(st.lists(st.tuples(st.sets(st.sampled_from("abcde")), st.booleans()), min_size=1, max_size=12))
def test_beta_is_the_pseudo_inverse_times_the_logits(examples):
    rows, labels = zip(*examples, strict=True)
    beta = Between().trained(rows, labels, least=1).beta
    evidence = np.array([[not name or name in row for name in beta] for row in rows], dtype=float)
    assert list(beta.values()) == pytest.approx(np.linalg.pinv(evidence) @ np.where(labels, 3, -3), abs=1e-5)


def test_alpha_gives_a_domain_the_backgrounds_spread():
    between = Between({"<of": 0.5, ">of": -0.5}, spread=1.0)
    assert between.alpha({(f"a{at}", "b"): {"of"} for at in range(5000)}) == pytest.approx(2, abs=0.03)
    assert between.alpha({}) == 1


def test_the_shipped_model_knows_which_way_a_wording_points():
    gaps, logit = {("metal", "tin"): {"such as"}, ("oak", "tree"): {"and other"}}, shipped_between().logit
    for pair in (("tin", "metal"), ("oak", "tree")):
        assert logit(features(gaps, *pair)) > 1 + logit(features(gaps, *pair[::-1]))


@pytest.mark.parametrize(
    ("narrower", "broader", "is_a"),
    [
        ("zinc ore", "ore", True),
        ("layer of the retina", "layer", True),
        ("diabetes type 2", "diabetes", True),
        ("non-profit organisation", "organisation", True),
        ("puffins", "seabird", True),
        ("striped puffin", "seabird", True),  # by its head, then WordNet
        ("blarg disease", "nerve disorder", True),
        ("blarg disease", "disorder", True),
        ("blarg tumor", "neoplasm", True),
        ("cliff puffin", "cliff seabird", True),
        ("ore", "zinc ore", False),
        ("zinc ore", "zinc", False),
        ("layer of the retina", "retina", False),
        ("vice president", "president", False),
        ("seabird", "puffin", False),
        ("ore", "ores", False),
        ("", "ore", False),
    ],
)
def test_the_probability_at_any_depth(judge_of, narrower, broader, is_a):
    sentences = ["Blarg disease is a rare nerve disorder.", "Puffins eat what other seabirds leave."]
    judge = judge_of(sentences, "blarg disease", "nerve disorder", "puffin", "seabird")
    assert (judge.at_any_depth(term_called(narrower), term_called(broader)) >= 0.5) == is_a


def test_an_unknown_word_is_guessed_from_its_ending(wordnet):
    ending, above = wordnet.above_ending("blargoblast")
    assert ending == "oblast"
    assert wordnet.share(above, "cell") > 0.1 > wordnet.share(above, "tool")


def test_a_place_is_only_what_stands_just_above_it(wordnet):
    above = wordnet.above("brazil", True)
    assert wordnet.share(above, "country") > 0 == wordnet.share(above, "district")


def test_training_learns_a_wording_of_the_users_own(judge_of):
    names = [f"{kind}{at}" for kind in ("part", "range") for at in range(41)]
    judge = judge_of([f"The part{at} ships under range{at}." for at in range(41)], *names)
    links = [(term_called(f"part{at}"), term_called(f"range{at}")) for at in range(41)]
    *taught, new = links
    after = trained(judge, closed_world(judge, taught))
    assert new not in judge.candidates(new)
    assert list(after.candidates(new)) == [new]
    assert after.direct(*new) > 0.8 > 0.2 > max(judge.direct(*new), after.direct(*new[::-1]))


PAIRS = st.tuples(st.sampled_from("abcdef"), st.sampled_from("abcdef"))
EDGES = st.dictionaries(PAIRS, st.builds(Edge, st.floats(0.5, 1), st.just(["why"])), max_size=14)


@given(EDGES, EDGES, st.sets(PAIRS, max_size=2))
def test_the_result_has_no_cycle_no_implied_link_and_nothing_rejected(fixed, inferred, rejected):
    edges = settled([fixed], [inferred], rejected)
    assert edges.keys() <= (fixed.keys() | inferred.keys()) - rejected
    assert edges.keys() >= settled([fixed], [], rejected).keys()
    for start, end in edges:
        assert start not in ancestors(parents_of(edges), start)
        assert (start, end) in fixed or end not in ancestors(parents_of(edges.keys() - {(start, end)}), start)
    if not fixed:
        assert not any(end in ancestors(parents_of(edges), start) for start, end in rejected)


@given(EDGES)
def test_dropping_implied_links_loses_no_ancestor(edges):
    upward = {pair: edge for pair, edge in edges.items() if pair[0] < pair[1]}
    kept = parents_of(settled([], [upward], set()))
    assert all(end in ancestors(kept, start) for start, end in upward)


def test_the_weakest_link_of_a_cycle_goes_and_a_rejection_brings_an_implied_one_out():
    edges = {
        ("a", "b"): Edge(0.9, []),
        ("b", "c"): Edge(0.95, []),
        ("c", "a"): Edge(0.8, []),
        ("a", "c"): Edge(0.85, []),
    }
    assert settled([], [edges], set()).keys() == {("a", "b"), ("b", "c")}
    assert settled([], [edges], {("b", "c")}).keys() == {("a", "b"), ("a", "c")}
