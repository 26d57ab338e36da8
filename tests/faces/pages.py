"""Using the page of `explore` in a browser."""

from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

PATIENCE = 120_000


@contextmanager
def visit(chromium, url, door=None):
    """A page that fails the test on any script error or alert, and on any request to somewhere else."""
    expect.set_options(timeout=PATIENCE)
    page = chromium.new_page(viewport={"width": 1400, "height": 1000})
    page.set_default_timeout(PATIENCE)
    hosts, faults = set(), []
    page.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
    page.on("websocket", lambda socket: hosts.add(urlsplit(socket.url).netloc))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    with closing(page):
        page.goto(door or url)
        yield page
    expect.set_options(timeout=None)
    assert (hosts - {""}, faults) == ({urlsplit(url).netloc}, [])


def follow(place, name):
    place.get_by_role("link", name=name, exact=True).first.click()


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def card(page, name):
    return page.get_by_role("region", name=name)


def arrives(page, title):
    expect(page.locator("h1")).to_have_text(title)
    expect(page.locator(".loading")).to_have_count(0)
