"""Names as they come out of the real parser, whose slips the rules have to mend."""

import pytest

from kbuild.extract.text import extract_texts
from kbuild.extract.text.parser import load_parser
from kbuild.link.concepts import admission, link_concepts
from kbuild.link.facts import link_facts
from kbuild.records.columns import corpus_of
from kbuild.records.curation import Curation
from kbuild.runtime.models import model_folder


@pytest.fixture(scope="module")
def found():
    nlp = load_parser(model_folder())
    return lambda text: extract_texts(nlp, [text])[0]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Gamma Inc may buy Beta Ltd. Gamma Inc owns a copper mine in Chile.", 2),
        ("Ada Byrne sold Acme Corp. Beta Corp. bought a mine.", 2),
        ("She met Acme Corp. Chairman Tom Quill before he left.", 1),
        ("Acme Co. Ltd. bought a mine.", 1),
    ],
)
def test_a_legal_suffix_can_end_a_sentence_and_loses_its_stop(found, text, sentences):
    findings = found(text)
    assert len(findings.sentences) == sentences
    assert not any(mention.form.endswith(".") for mention in findings.mentions)


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("Chile exports copper.", ["Chile", "copper"]),
        ("Kenya imports wheat.", ["Kenya", "wheat"]),
        ("Acme Corp ships crude oil to Chile.", ["Acme Corp", "crude oil", "Chile"]),
        ("Beta Ltd services aircraft.", ["Beta Ltd", "aircraft"]),
        ("The TPF invests in tidal power.", ["TPF", "tidal power"]),
    ],
)
def test_a_verb_is_no_part_of_a_term(found, text, forms):
    findings = found(text)
    assert [mention.form for mention in findings.mentions] == forms
    assert findings.statements


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("The Shipping and Ferry Owners Association voted.", "Shipping and Ferry Owners Association", "organization"),
        ("Quill of Colorado Inc sold a plant.", "Quill of Colorado Inc", "organization"),
        ("She is an analyst at Byrne, Quill and Marsh.", "Byrne, Quill and Marsh", "organization"),
        ("The bonds were sold by Byrne, Quill and Co.", "Byrne, Quill and Co", "organization"),
        ("Singer Kaia Marsh left.", "Kaia Marsh", "person"),
        ("Ada Byrne beat Eva Marsh 6-2 7-6 in the final.", "Eva Marsh", "person"),
        ("Skelder Turbines employs 55 people.", "Skelder Turbines", "organization"),
        ("Ondrey Kelp is a cooperative of sixty farmers.", "Ondrey Kelp", "organization"),
        ("Few people live on Skelder.", "Skelder", "place"),
        ("They sailed to the village of Brinewick.", "Brinewick", "place"),
    ],
)
def test_a_name_is_whole_and_of_the_stated_kind(found, text, name, kind):
    assert (name, kind) in [(mention.form, mention.kind) for mention in found(text).mentions]


@pytest.mark.parametrize(
    ("text", "one", "other", "same"),
    [
        ("Ada Mae Byrne, better known by her stage name Kaia Marsh, sang.", "Ada Mae Byrne", "Kaia Marsh", True),
        ("Lorn (Gaelic: Latharna) is a district.", "Lorn", "Latharna", True),
        ("The Northern Ferry Board met. Later the Ferry Board voted.", "Northern Ferry Board", "Ferry Board", True),
        ("It sold ferry revenue bonds (FRBs). One FRB was lost.", "FRBs", "FRB", True),
        ("The Leeds-born Ada Byrne sang.", "Leeds", "Ada Byrne", False),
        ("Tom Mark Byrne was the son of Tom Byrne.", "Tom Mark Byrne", "Tom Byrne", False),
        ("Norbrew bought Sun Norbrew last year.", "Norbrew", "Sun Norbrew", False),
        ("NFC sells chips. The Northern Ferry Council met.", "NFC", "Northern Ferry Council", False),
    ],
)
def test_which_names_of_a_text_are_one(found, text, one, other, same):
    forms = {mention.surface.removeprefix("The "): mention.form for mention in found(text).mentions}
    assert (forms[one] == forms[other]) == same


def test_the_one_who_is_asked_owns_the_possessive(found):
    mentions = found("Tom Quill asked Paul Marsh to bring his notes.").mentions
    assert [mention.form for mention in mentions if mention.surface == "his"] == ["Paul Marsh"]


MANUAL = """Using the K200

The K200 has two USB ports. It runs at 50MHz. The FPGA is connected to the CPU. See Section 3.2 for the SoC. \
Ada Byrne wrote the driver. The K200 supports serial consoles. The K200 does not have a cooling fan. \
Install Wren on Windows. The K200 supports the KestrelOS power API.

make BOARD=K200 -DFAST_PATH=1 ./Build/run_all.sh

FPGA data_ready on AXI bus"""


@pytest.fixture(scope="module")
def manual(found):
    return found(MANUAL)


def test_in_a_manual_a_kind_needs_evidence_and_code_is_no_name(manual):
    assert {(mention.form, mention.kind) for mention in manual.mentions if mention.kind != "term"} == {
        *((name, "product") for name in ("K200", "Wren", "Windows")),
        *((name, "other") for name in ("USB", "FPGA", "CPU", "SoC", "KestrelOS", "API", "AXI")),
        ("Ada Byrne", "person"),
    }


def test_a_manual_gives_facts_even_about_what_it_mentions_once(manual, monkeypatch):
    monkeypatch.setattr(admission, "_STEPS", (1,))
    corpus = corpus_of([MANUAL], [manual])
    linked = link_concepts(corpus, Curation())
    name = linked.concepts["name"]
    facts = link_facts(corpus, linked.mentions).facts.select("subject", "predicate", "object").rows()
    assert {(name[subject], predicate, name[object_]) for subject, predicate, object_ in facts} == {
        ("K200", "have", "USB port"),
        ("FPGA", "be connected to", "CPU"),
        ("K200", "support", "serial console"),
    }


def test_acronyms_do_not_make_news_technical(found):
    mentions = found("The BBC said NHS staff in London met Ada Byrne. She told the BBC that they were angry.").mentions
    assert {mention.kind for mention in mentions if mention.form == "BBC"} == {"organization"}


def test_a_note_with_an_acronym_still_tells_an_event(found):
    statements = found("The VMI surveyed Skelder Deep in August.").statements
    assert [statement.predicate for statement in statements if statement.self_contained] == ["survey"]


def test_a_pronoun_is_no_speaker(found):
    assert [statement.speaker for statement in found("I know that Acme Corp bought Beta Ltd.").statements] == [None]


@pytest.mark.parametrize("text", ["Thanks for the quick answer Victor.", "Thank you Victor for your reply."])
def test_whoever_is_thanked_is_a_person(found, text):
    assert [mention.kind for mention in found(text).mentions if mention.form == "Victor"] == ["person"]
