import re
import webbrowser
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.faces.pages import PATIENCE, arrives, card, follow, press, visit
from tests.support import STORIES, write_table

MARKUP = "<img src=x onerror=alert(1)> {{ 6 * 7 }} ${alert(2)} `</script>"


@pytest.fixture(scope="module")
def page(chromium, example_kb):
    with closing(example_kb.explore(open=False)) as served, visit(chromium, served.url) as page:
        yield page


def find(page, typed, option):
    """By keyboard alone."""
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("/")
    page.keyboard.type(typed)
    expect(page.get_by_role("option").first).to_contain_text(option)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    arrives(page, option)


def test_from_home_to_a_fact_in_its_document_and_back(page, example_kb):
    expect(card(page, "Sources")).to_contain_text("examples")
    expect(card(page, "Topics")).to_contain_text(example_kb.topics.show()[1]["name"])
    follow(card(page, "Leading concepts"), "Tern Ferries")
    arrives(page, "Tern Ferries")
    expect(card(page, "Timeline").locator("svg")).to_contain_text("Jan 2031")
    fact = example_kb.facts("Tern Ferries")[0]
    card(page, "Facts").get_by_text(fact["sentence"]).first.click()
    arrives(page, fact["document"])
    expect(page.locator("mark")).to_have_text(fact["sentence"])
    page.go_back()
    arrives(page, "Tern Ferries")

    follow(card(page, "Facts"), "Cypher")
    target = page.get_by_role("link", name="Open in Neo4j Browser").get_attribute("href")
    assert target.startswith(example_kb.browser(open=False).url)
    assert example_kb.query(cypher=parse_qs(urlsplit(target).query)["arg"][0])[0] == fact


def test_the_graph_expands_and_its_address_keeps_it(page, example_kb):
    find(page, "brightwater en", "Brightwater Energy")
    ranked = [row["name"] for row in example_kb.query("neighbours", {"node": "Brightwater Energy"}, limit=13)]
    graph = card(page, "Graph")
    expect(graph.get_by_text(ranked[11], exact=True)).to_be_visible()
    expect(graph.get_by_text(ranked[12], exact=True)).to_have_count(0)
    press(graph, "More")
    page.wait_for_url("**opened=**")
    page.reload()
    graph.get_by_text(ranked[12], exact=True).click()
    arrives(page, ranked[12])


def test_a_class_a_person_and_drilling_to_their_group(page):
    find(page, "ElectricFerry", "varrow.fleet.ElectricFerry")
    expect(card(page, "Hierarchy")).to_contain_text("varrow.fleet.Vessel")
    follow(page, "Groups")
    follow(card(page, "Members"), "Maren Tolliver")
    expect(card(page, "Contacts")).to_contain_text("Jonah Pike")
    follow(page, "Up")
    card(page, "group").get_by_role("link", name="Jonah Pike").click()
    arrives(page, "Groups")
    expect(card(page, "Bridges")).to_contain_text("Maren Tolliver")


def test_facts_and_trends_take_filters(page, example_kb):
    def shows(title, names):
        expect(card(page, title).locator(".line > span:first-child > a:first-child")).to_have_text(names)

    follow(page, "Facts")
    predicate = example_kb.query("predicates")[0]["predicate"]
    follow(page.get_by_label("Predicates"), predicate)
    facts = example_kb.facts(predicate=predicate, limit=100)
    shows("Facts", [row["subject"] for row in facts])
    page.get_by_role("combobox", name="Object").fill(facts[0]["object"])
    page.keyboard.press("Enter")
    shows("Facts", [row["subject"] for row in example_kb.facts(predicate=predicate, object=facts[0]["object"])])
    follow(page, "Trends")
    arrives(page, "Trends")
    page.get_by_role("textbox", name="Since").fill("2031-03")
    press(page, "Filter")
    shows("Trends", [row["name"] for row in example_kb.query("rising", since="2031-03", limit=100)])


def test_from_a_concept_to_its_mail_and_from_home_to_a_whole_thread(page, example_kb):
    find(page, "skelder dee", "Skelder Deep")
    follow(page, "Mail")
    writer = example_kb.query("exchanges", {"concept": "Skelder Deep"})[0]
    expect(card(page, "Who writes to whom")).to_contain_text(f"{writer['from']} → {writer['to']}")
    follow(page, "kbuild")
    page.locator(".figure", has_text="messages").click()
    longest = example_kb.query("threads")[0]
    follow(card(page, "Threads"), longest["subject"])
    follow(page, "Thread")
    messages = example_kb.query("thread", {"message": longest["id"]})
    expect(card(page, "Thread").locator(".text")).to_have_text([row["text"] for row in messages])


def test_a_path_has_evidence_and_a_wrong_name_suggestions(page, example_kb):
    page.goto(re.sub(r"(/\w{32}/).*", r"\1paths?start=VMI", page.url))
    page.get_by_role("combobox", name="To", exact=True).fill("Tern Feries")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert").filter(has_text="No concept is called 'Tern Feries'")).to_be_visible()
    page.get_by_role("combobox", name="To", exact=True).fill("Tern Ferries")
    page.keyboard.press("Enter")
    step = example_kb.path("VMI", "Tern Ferries")[0]
    expect(card(page, "Documents that mention both")).to_contain_text("Tern Ferries")
    card(page, "Through").get_by_text(step["sentence"]).first.click()
    expect(page.locator("mark")).to_have_text(step["sentence"])

    follow(page, "Summary")
    summary = example_kb.summarize(step["document_id"])
    expect(card(page, "Summary graph").locator("svg")).to_contain_text(summary.triples[0]["caption"][:20])


def test_the_focus_reranks_by_dragging_and_by_keys(page, example_kb):
    follow(page, "Search")
    page.get_by_role("textbox", name="Search for").fill("ferry")
    page.keyboard.press("Enter")
    titles = card(page, "Hits").locator(".line > span:first-child")

    def ranked_for(**focus):
        expect(titles).to_have_text([row["name"] for row in example_kb.search("ferry", **focus).hits])

    ranked_for()
    page.locator(".focus").press("ArrowDown")
    page.wait_for_url("**y=-0.2")
    pad = page.locator(".pad").bounding_box()
    page.locator(".focus").hover()
    page.mouse.down()
    page.mouse.move(pad["x"] + pad["width"] / 2, pad["y"] + pad["height"] - 1, steps=3)
    page.mouse.up()
    page.wait_for_url("**y=-1.0")
    ranked_for(focus=(0, -1))
    assert example_kb.search("ferry", focus=(0, -1)).hits != example_kb.search("ferry").hits


def test_dark_follows_the_system_until_it_is_switched(page):
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 22, 29)")
    press(page, "Light or dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(244, 246, 249)")


def test_correcting_learning_and_editing(chromium, kb, docs, monkeypatch):
    rows = [{"title": f"{number} {MARKUP}", "text": f"{story}\n\n{MARKUP}"} for number, story in enumerate(STORIES)]
    kb.load(write_table(docs / "news.jsonl", rows))
    monkeypatch.setattr(webbrowser, "open", (opened := []).append)
    served = kb.explore()
    assert opened[0].startswith(kb.location.as_uri())  # others can read a browser's arguments, but not this file
    with visit(chromium, served.url, opened[0]) as page:
        correct(page, kb)
        edit_topics(page, kb)
        make_a_topic_on_the_atlas(page, kb)
        remove_the_source(page, kb)


def correct(page, kb):
    follow(page, "Acme Corp")
    arrives(page, "Acme Corp")
    press(page, "Merge")
    page.get_by_role("combobox", name="The other name").fill("Gamma")
    page.get_by_role("option", name="Gamma Inc").click()
    press(page.get_by_role("dialog"), "Merge")
    expect(page.get_by_label("Aliases")).to_contain_text("Gamma Inc")
    press(page, "Split")
    page.get_by_role("radio", name="Gamma Inc").click()
    press(page.get_by_role("dialog"), "Split")
    expect(card(page, "Facts").get_by_role("link", name="Gamma Inc", exact=True).first).to_be_visible()
    card(page, "Documents").get_by_role("link", name=f"0 {MARKUP}").click()
    arrives(page, f"0 {MARKUP}")
    expect(page.locator("article")).to_contain_text(MARKUP)
    page.reload()  # the first answer embeds the text in a script
    follow(page, "Ada Byrne")
    press(page, "Ignore")
    press(page.get_by_role("dialog"), "Ignore")
    arrives(page, "Corrections")
    assert [row["correction"] for row in kb.curate.list()] == ["different", "ignore"]
    press(page.locator(".ruled", has_text="Ada Byrne"), "Undo")
    expect(page.locator(".ruled")).to_have_count(1)
    assert kb.facts("Ada Byrne")


def edit_topics(page, kb):
    follow(page, "Topics")
    press(page, "Learn now")
    tree = page.get_by_role("navigation", name="Topics").get_by_role("link")
    follow(page, "Suggest sub-topics")
    press(page, "2")
    page.wait_for_url("**count=2")
    expect(page.get_by_role("checkbox")).to_have_count(2)
    page.get_by_role("checkbox").last.click()
    press(page, "Accept")
    page.get_by_text("accept 1 of the suggestions").wait_for()
    expect(tree).to_contain_text([row["name"] for row in kb.topics.show()])
    follow(page, "Similarity")
    expect(page.locator(".nicegui-echart svg")).to_be_visible()

    follow(page, "Teach a sub-topic")
    page.get_by_role("textbox", name="Description").fill("copper mine")
    page.keyboard.press("Enter")
    for key, counts in (("y", "0 yes, 0 no"), ("n", "1 yes, 0 no")):
        page.get_by_text(counts).wait_for()
        page.keyboard.press(key)
    page.get_by_text("1 yes, 1 no").wait_for()
    press(page, "Make it a topic")
    expect(page.locator("a.choice[aria-current]")).to_contain_text("copper mine")
    press(page, "Rename")
    page.get_by_role("textbox", name="Name").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(tree.filter(has_text=MARKUP)).to_have_count(1)
    press(page, "Undo")
    expect(page.locator("a.choice[aria-current]")).to_contain_text("copper mine")
    assert MARKUP not in [row["name"] for row in kb.topics.show()]


def make_a_topic_on_the_atlas(page, kb):
    follow(page, "Atlas")
    press(page, "Learn now")
    page.locator("canvas").first.wait_for()
    area = page.locator("canvas").first.bounding_box()
    points = kb.atlas().points

    def move_to(x, y):
        page.mouse.move(area["x"] + area["width"] * (x + 0.08) / 1.16, area["y"] + area["height"] * (1.08 - y) / 1.16)

    def until_shown(act, locator):
        """A canvas gives no sign of when it begins to listen."""
        for _ in range(PATIENCE // 200):
            act()
            page.wait_for_timeout(200)
            if locator.is_visible():
                return

    def lasso():
        move_to(-0.03, -0.03)
        page.mouse.down()
        for corner in ((1.03, -0.03), (1.03, 1.03), (-0.03, 1.03)):
            move_to(*corner)
        page.mouse.up()

    until_shown(lambda: move_to(points[0]["x"], points[0]["y"]), page.locator(".tip"))
    expect(page.locator(".tip")).to_have_text(points[0]["name"])
    press(page, "Select")
    until_shown(lasso, card(page, "Selected"))
    expect(card(page, "Selected: 5 items").locator("svg")).to_contain_text("Acme Corp")
    page.get_by_role("textbox", name="Name").fill("Everything")
    press(page, "Make it a topic")
    arrives(page, "Topics")
    assert len(kb.topics.items("Everything")) == 5


def remove_the_source(page, kb):
    follow(page, "kbuild")
    expect(page.locator(".figure").first).to_have_text("5documents")
    follow(card(page, "Sources"), "news.jsonl")
    press(page, "Remove")
    press(page.get_by_role("dialog"), "Remove")
    expect(page.locator(".figure").first).to_have_text("0documents")
    assert kb.status().sources == []
