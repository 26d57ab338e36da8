import re

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kbuild.link.concepts import admission, link_concepts
from kbuild.records.columns import to_corpus, to_frame
from kbuild.records.curation import Curation
from kbuild.records.findings import Findings, Sentence
from kbuild.records.mentions import FIRST_NAME, INITIALS, SURNAME, TERM, Mention

KINDS = {"p": "person", "f": "person", "s": "person", "o": "organization", "l": "place", "x": "other", "t": TERM}
KINDS["i"] = "organization"
MARK = re.compile(r"\[(\w) ([^]=>]+)(?:([=>])([^]]+))?\]")


def document(marked):
    """`[o Acme]` is a mention, `[p Byrne=Ada Byrne]` has a form, `[p she>0]` an antecedent. `|` ends a sentence."""
    text, mentions, sentences = "", [], []
    for sentence in marked.split("|"):
        start, reached = len(text), 0
        for found in MARK.finditer(sentence):
            code, surface, sign, target = found.groups()
            text += sentence[reached : found.start()]
            antecedent = int(target) if sign == ">" else None
            mentions.append(
                Mention(
                    start=len(text),
                    end=len(text) + len(surface),
                    sentence=len(sentences),
                    surface=surface,
                    form=mentions[antecedent].form if sign == ">" else target or surface,
                    kind=KINDS[code],
                    anaphor=sign == ">",
                    antecedent=antecedent,
                    partial={"f": FIRST_NAME, "s": SURNAME, "i": INITIALS}.get(code, ""),
                )
            )
            text, reached = text + surface, found.end()
        text += sentence[reached:]
        sentences.append(Sentence(start=start, end=len(text), paragraph=0))
    return text, Findings(language="en", sentences=sentences, mentions=mentions)


def link(*marked, ids=None, **curation):
    documents = [document(text) for text in marked]
    frame = to_frame([findings for _, findings in documents], Findings).with_columns(
        id=pl.Series([f"{number:03}" for number in ids or range(len(marked))], dtype=pl.String),
        text=pl.Series([text for text, _ in documents], dtype=pl.String),
    )
    return link_concepts(to_corpus(frame), Curation(**curation))


def names(*marked, **curation):
    """The name of each mention's concept."""
    linked = link(*marked, **curation)
    return linked.concepts["name"].gather(linked.mentions["concept"]).to_list()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("[p Ada Byrne]", "[s Byrne]"),
        ("[p Ada Byrne]", "[p Byrne]"),
        ("[p Ada Byrne]", "[p Ada M. Byrne]"),
        ("[p Zoë Brühl]", "[p Zoe Bruhl]"),
        ("[o Acme Corp]", "[o ACME]"),
        ("[o Acme Corp]", "[p Acme]"),
        ("[o Byrne & Quill Co., Ltd.]", "[o Byrne and Quill]"),
        ("[o Acme Marine Ltd]", "[o Acme]"),
        ("[o Northern Ferry Board]", "[o N.F.B.]"),
        ("[o Ferry Ministry]", "[o Ministry of Ferry]"),
        ("[l United States]", "[l U.S.]"),
        ("[t web site]", "[t websites=website]"),
        ("[t ferry]", "[x Ferry]"),
        ("[t Acme Corp]", "[t Acme]"),
        ("[t Ada Byrne]", "[t Byrne]"),
        ("[o House of Keys]", "[o House]"),
        ("[x FRB]", "[x FRBs]"),
        ("[o VBC]", "[o VBC News]"),
        ("[o Islanders Party]", "[o Islanders]"),
        ("[t Fähre]", "[t Fähren=Fähre]"),
        ("[t 渡轮]", "[t 渡轮]"),
        ("[x K200]", "[t k200]"),
        ("[x K200]", "[x Kestrel K200]"),
        ("[x FerrySQL]", "[t ferrysql]"),
        ("[t USB cable]", "[t usb cable]"),
        ("[l Brazil]", "[p Brazils]"),
    ],
)
def test_one_concept_across_documents(one, other):
    assert link(one, other).concepts["documents"].to_list() == [2]


@pytest.mark.parametrize(
    "marked",
    [
        ("[p Ada Byrne]", "[p Tom Byrne]", "[s Byrne]"),
        ("[p Ada M. Byrne]", "[p Ada K. Byrne]", "[p Ada Byrne]"),
        ("[x Kestrel 2]", "[x Kestrel 3]", "[x Kestrel]"),
        ("[x Kestrel 1.2]", "[x Kestrel 12]"),
        ("[f Ada]", "[f Ada]", "[p Ada Byrne]"),
        ("[o Texas Corp]", "[l Texas]"),
        ("[o Byrne Ltd]", "[s Byrne]"),
        ("[s Quill]", "[t quill]"),
        ("[x C++]", "[x C#]"),
        ("[x K200]", "[x Kestrel K200]", "[x Wren K200]"),
        ("[x FareTable]", "[t fare table]"),
        ("[o Northern Ferry Board]", "[o National Fish Bureau]", "[o NFB]"),
    ],
)
def test_kept_apart(marked):
    assert len(link(*marked).concepts) == len(marked)


def test_initials_without_an_article_are_no_committee():
    board = "[o Northern Ferry Board] [o NFB=Northern Ferry Board]"
    assert names(board, "[o NFB] rose", "[o NFB] fell")[2:] == ["Northern Ferry Board"] * 2
    assert names(board, "[i NFB] rose", "[i NFB] fell", "[i NFB] won")[2:] == ["NFB"] * 3


def test_an_acronym_and_its_plural_join_the_expansion():
    defining = [f"[t FRB=ferry {word} bond] {number}" for number, word in enumerate(["revenue", "revenue", "revenues"])]
    assert names(*defining, "[x FRBs] rose")[-1] == "ferry revenue bond"


def test_a_middle_name_tells_apart_two_people_of_one_document():
    assert names("[p Tom Mark Byrne], son of [p Tom Byrne]") == ["Tom Mark Byrne", "Tom Byrne"]


@pytest.mark.parametrize("vague", ["[t company]", "[t prime minister]", "[x Americans]", "[l Gulf]", "[t price]"])
def test_a_general_word_ranks_below_a_much_rarer_name(vague):
    stories = [f"{vague} {number}" for number in range(20)] + ["[o Acme Corp] rose", "[o Acme Corp] fell"]
    assert link(*stories).concepts.sort("salience")["name"][-1] == "Acme Corp"


def test_a_concept_explains_its_merges():
    linked = link("[o Northern Ferry Board] or [o NFB=Northern Ferry Board] and [o its>1] [t ferries=ferry]", "[o NFB]")
    assert linked.concepts.drop("salience").rows() == [
        (
            0,
            "NORTHERNFERRYBOARD",
            "Northern Ferry Board",
            "organization",
            ["NFB", "Northern Ferry Board"],
            ["NFB: acronym"],
            4,
            2,
        ),
        (1, "ferry", "ferry", TERM, ["ferries", "ferry"], [], 1, 1),
    ]


def test_lower_case_joins_the_name_unless_it_is_the_commoner():
    assert names("[x USB] 1", "[x USB] 2", "[t usb] 3") == ["USB"] * 3
    assert names("[o SAP] 1", "[t sap] 2", "[t sap] 3") == ["SAP", "sap", "sap"]
    assert names("[x UseR]", *(f"[t user] {number}" for number in range(5)))[1:] == ["user"] * 5


def test_a_possessive_is_not_the_name():
    assert set(names(*(f"[x KESTREL K200] {number}" for number in range(7)), "[x KESTREL K200's]")) == {"KESTREL K200"}


def test_one_guess_does_not_give_a_kind_to_a_name_that_has_none_elsewhere():
    assert link("[l Kestrel]", *(f"[x Kestrel] {number}" for number in range(3))).concepts["kind"].item() == "other"


def test_capitals_make_no_name_of_a_small_word():
    assert names("[o IN] [x AT] [o Federal] [o WHO]") == [None, None, None, "WHO"]


def test_junk_is_not_admitted():
    assert names("[t thing] [t tonne] [x Tuesday] [t it] [t 1987] [t good way] [t ferry]") == [None] * 6 + ["ferry"]


def test_a_large_corpus_asks_for_more_evidence(monkeypatch):
    monkeypatch.setattr(admission, "_STEPS", (1, 2))
    found = names("[t ferry] [p Ada Byrne] [t annual fish quota]" + " [t fish quota]" * 3)
    assert found == [None, "Ada Byrne"] + ["fish quota"] * 4


def test_footers_and_sign_offs_are_boilerplate():
    letters = [f"[t ferry] {number}.|Ask our [t lawyer].|{number} [x Wirepost]" for number in range(5)]
    assert names(*letters) == ["ferry", None, None] * 5


def test_drafts_of_one_text_are_not_boilerplate():
    body = "|".join(f"[t ferry] {number}." for number in range(20))
    assert set(names(*(f"{body}|Draft {number}." for number in range(6)))) == {"ferry"}


def test_an_empty_corpus():
    assert link(ignore=["ferry"], names={"Acme": ""}).concepts.is_empty()
    assert link("Nothing.", same=[["a", "b"]]).concepts.is_empty()


def test_same_joins_and_names():
    linked = link("[o Acme Corp] [t ferry]", "[x Big A]", same=[["big a", "Acme"], ["Boat", "ferry"]])
    assert dict(linked.concepts.select("name", "frequency").rows()) == {"big a": 2, "Boat": 1}
    assert "Acme Corp: curated" in linked.concepts.explode("merges")["merges"]


def test_different_undoes_a_merge_inside_a_document():
    story = "[p Ada Byrne] left [p Byrne=Ada Byrne], and [p it>1] failed"
    assert names(story, different=[["byrne", "Ada Byrne"]]) == ["Ada Byrne", "Byrne", "Byrne"]


@pytest.mark.parametrize("pair", [("Acme Corp", "Acme Ltd"), ("Northern Ferry Board", "NFB")])
def test_different_undoes_a_merge_across_documents(pair):
    assert names(*(f"[o {name}]" for name in pair), different=[list(pair)]) == list(pair)


def test_different_outweighs_same():
    pair = ["Acme", "Beta"]
    assert names("[o Acme] [o Beta]", same=[pair], different=[pair]) == pair


def test_ignore_reaches_every_alias_and_outweighs_own_names():
    stories = "[o Northern Ferry Board] [o NFB=Northern Ferry Board] [t ferry]", "[t ferries=ferry]"
    assert names(*stories, ignore=["nfb", "Ferries"], names={"ferry": ""}) == [None] * 4


def test_own_names_are_found_where_the_recogniser_missed_them():
    linked = link(
        "Go.|Über blue heron, and [t project] [x Wren] but no blue herons",
        names={"Blue Heron": "product", "Project Wren": ""},
    )
    assert linked.concepts.select("name", "kind").rows() == [("Blue Heron", "product"), ("Project Wren", "other")]
    assert linked.mentions.select("mention", "surface", "sentence", "concept").rows() == [
        (0, "project Wren", 1, 1),
        (1, "project Wren", 1, 1),
        (2, "blue heron", 1, 0),
    ]


MENTIONS = [
    "[p Ada Byrne]",
    "[p Tom Byrne]",
    "[s Byrne]",
    "[p Byrne=Ada Byrne]",
    "[f Ada]",
    "[o Acme Corp]",
    "[l Acme]",
]
MENTIONS += ["[o ACME]", "[o NFB]", "[o Northern Ferry Board]", "[t ferry]", "[x Ferry]", "[t thing]", "|"]
STORIES = st.lists(st.lists(st.sampled_from(MENTIONS), max_size=5).map(" ".join), min_size=1, max_size=6)
TYPED = st.lists(st.sampled_from(["Byrne", "Ada Byrne", "Ada", "acme", "NFB", "ferry", "unknown"]), max_size=3)


@settings(max_examples=60)
@given(STORIES, TYPED, TYPED, TYPED)
def test_order_does_not_matter_and_counts_add_up(stories, same, different, ignore):
    curation = {"same": [same], "different": [different], "ignore": ignore}
    linked = link(*stories, **curation)
    backwards = link(*stories, ids=range(len(stories), 0, -1), **curation)

    def described(concepts):
        return sorted(concepts.drop("concept", "key").rows())

    assert described(linked.concepts) == described(backwards.concepts)
    assert linked.concepts["key"].is_sorted()
    assert linked.concepts["key"].is_unique().all()
    assert linked.concepts["frequency"].sum() == linked.mentions["concept"].count()
    assert all(name in aliases for name, aliases in linked.concepts.select("name", "aliases").rows())


def test_an_unknown_kind_is_refused():
    with pytest.raises(ValueError, match="'Wren' has the unknown kind 'ship'"):
        Curation(names={"Wren": "ship"})


def test_a_word_that_opens_a_sentence_is_no_part_of_the_name_after_it():
    usual = [f"[o Acme] and [l Varrow] {verb}." for verb in ("met", "fought", "agreed")]
    assert names(*usual, "[o Former Acme] staff left [l New Varrow].")[-2:] == ["Acme", "New Varrow"]


def test_a_surname_does_not_join_two_names_that_were_read_as_one():
    assert names("[p Acme and Byrne] agreed.", "[s Byrne] left.", "[s Byrne] returned.")[1:] == ["Byrne", "Byrne"]


def test_an_identifier_needs_several_uses_and_chat_words_are_no_names():
    often = " ".join(["[x MAX_RETRIES]"] * 4)
    linked = link(f"{often} [x TX_READY] [x BTW]", " ".join(["[x TX_BUSY Output Busy]"] * 9))
    assert linked.concepts["name"].to_list() == ["MAX_RETRIES"]
