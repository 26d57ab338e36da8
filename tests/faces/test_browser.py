import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from kbuild.browser.guide import questions
from kbuild.store.library import library
from kbuild.store.schema.texts import CONCEPT
from tests.support import write_stories

PATIENCE = 60_000


@pytest.fixture
def page(chromium):
    """A page that fails the test if anything from another host gets past the content security policy."""
    page = chromium.new_page(viewport={"width": 1400, "height": 1000})
    page.set_default_timeout(PATIENCE)
    hosts = set()

    def note(route):
        hosts.add(host := urlsplit(route.request.url).hostname)
        route.continue_() if host in ("127.0.0.1", "localhost") else route.abort()

    page.route("**/*", note)
    yield page
    page.close()
    assert hosts <= {"127.0.0.1", "localhost"}


def sign_in(page, url, password):
    page.goto(url)
    page.get_by_test_id("password").fill(password)
    page.keyboard.press("Enter")


def draw(page, query):
    """Click the guide's query, run it, and give the frame with its picture."""
    page.locator("pre.runnable:visible", has_text=query.body.splitlines()[-2]).last.click()
    page.get_by_test_id("editor-Run").click()
    frame = page.get_by_test_id("frame").first
    expect(frame.get_by_test_id("frameCommand")).to_contain_text(query.body.splitlines()[-2], timeout=PATIENCE)
    frame.locator("g.node").first.wait_for()
    return frame


def test_one_paste_opens_a_guide_that_draws_readable_pictures_and_then_answers_questions(example_kb, page):
    link = example_kb.browser(open=False)
    sign_in(page, link.url, link.password)
    for number, query in enumerate(query for query in library().values() if query.subject == "pictures"):
        if number:
            page.get_by_test_id("nextSlide").last.click()
        frame = draw(page, query)
        nodes, edges = frame.locator("g.node").count(), frame.locator("g.relationship").count()
        assert 4 <= nodes <= 25
        assert edges <= 2 * nodes

    for _ in range(4):
        page.get_by_test_id("nextSlide").last.click()
    for command, answer in ((":param concept", "concept:"), ("// facts", "Tern Ferries")):
        page.locator("pre.runnable:visible", has_text=command).last.click()
        page.get_by_test_id("editor-Run").click()
        expect(page.get_by_test_id("frameContents").first).to_contain_text(answer, timeout=PATIENCE)


@pytest.mark.parametrize("slide", questions(), ids=lambda slide: slide.title)
def test_a_slide_sets_every_parameter_that_it_uses(slide):
    commands = "\n".join(slide.commands)
    assert set(re.findall(r"\$(\w+)", commands)) == set(re.findall(r"^:param (\w+)", commands, re.MULTILINE))


def test_the_style_reaches_the_users_own_server_too(host, kb, docs, page):
    kb.load(write_stories(docs))
    link = kb.browser(open=False)
    assert link.password is None
    sign_in(page, link.url, host.info.password)
    for name in ("picture-0-topics", "picture-1-concept"):  # the first draws something before there are topics, too
        draw(page, library()[name])
        page.get_by_test_id("nextSlide").last.click()
    frame = draw(page, library()["picture-2-facts"])
    person = frame.locator("g.node", has_text="Haddad")
    expect(person.locator("circle.b-outline")).to_have_attribute("fill", CONCEPT.subtypes["person"].colour)
    expect(frame.locator("g.relationship", has_text="hire")).to_have_count(1)
