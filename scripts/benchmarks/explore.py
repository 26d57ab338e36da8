"""Each view of `kbuild explore` on Reuters in headless Chromium, from the click to the frame that shows it whole."""

import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from benchmarks.harness import Comparison, Measurement
from benchmarks.stories import full_build, stopped_afterwards
from playwright.sync_api import Page, sync_playwright

from kbuild import KnowledgeBase
from kbuild.web.atlas import point_series
from kbuild.web.markup import PALETTE

_ALLOWED = Measurement(0.3, 0)
_RUNS = 5
_OPEN = """async path => {
  const frame = () => new Promise(requestAnimationFrame), old = document.querySelector('.view');
  const isWhole = () => !old.isConnected && document.querySelector('.view') && !document.querySelector('.loading')
    && [...document.querySelectorAll('.nicegui-echart')].every(chart => chart.querySelector('path, canvas'));
  const started = performance.now();
  emitEvent('sub_pages_navigate', path);
  while (!isWhole()) await frame();
  await frame();
  if (document.querySelector('.notice')) throw new Error(document.querySelector('.notice').textContent);
  return (performance.now() - started) / 1000;
}"""
_ZOOM = """async series => {
  const map = getElement(document.querySelector('.atlas')), chart = map.chart;
  map.options.series = [...series, map.options.series.at(-1)];
  map.update_chart();
  const started = performance.now();
  for (let step = 1; step <= 20; step++) {
    chart.dispatchAction({type: 'dataZoom', start: step, end: 100 - step});
    await new Promise(requestAnimationFrame);
  }
  return (performance.now() - started) / 20000;
}"""


def run(data: Path, scratch: Path) -> Iterator[Comparison]:
    with stopped_afterwards(full_build(data, scratch)[0]) as kb:
        kb.learn.topics()
        kb.atlas()
        yield from compare(kb)


def compare(kb: KnowledgeBase) -> Iterator[Comparison]:
    with sync_playwright() as playwright, closing(kb.explore(open=False)) as served:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.goto(served.url)
        page.wait_for_function("window.did_handshake")
        for name, path in _views(kb).items():
            first, *later = (_open(page, path) for _ in range(1 + _RUNS))
            yield Comparison(f"{name}, first visit", Measurement(first, 0), "allowance", _ALLOWED, 1)
            yield Comparison(name, Measurement(median(later), 0), "allowance", _ALLOWED, 1)
        zoom = Measurement(page.evaluate(_ZOOM, _crowd(50_000)), 0)
        yield Comparison("a frame of zooming 50,000 random points", zoom, "30 a second", Measurement(1 / 30, 0), 1)


def _views(kb: KnowledgeBase) -> dict[str, str]:
    [hub] = kb.query(cypher="MATCH (c:Concept) RETURN c.id AS id ORDER BY COUNT { (c)--() } DESC LIMIT 1")[0].values()
    fact, topic = kb.facts(hub)[0], f"/topics?key={kb.topics.show()[1]['key']}"
    return {
        "home": "/",
        "the largest hub": f"/node/{hub}",
        "cocoa": f"/node/{kb.node_id('cocoa')}",
        **{f"drill {tab} from the hub": f"/node/{hub}?tab={tab}" for tab in ("up", "down", "across")},
        "100 facts of the hub": f"/list/facts?concept={hub}",
        "a fact in its document": f"/node/{fact['document_id']}?start={fact['start']}&end={fact['start'] + 50}",
        "a document's summary": f"/node/{fact['document_id']}?tab=summary",
        "paths": f"/paths?start=cocoa&end={hub}",
        "search": "/search?text=oil",
        "a topic": topic,
        **{f"a topic: {tab}": f"{topic}&tab={tab}" for tab in ("outliers", "suggest", "similarity")},
        "atlas": "/atlas",
    }


def _crowd(total: int) -> list[dict[str, Any]]:
    random = Random(0)
    points = [{"x": random.random(), "y": random.random(), "name": "A title"} for _ in range(total)]
    return [point_series(("", fill, points[number :: len(PALETTE)]), total) for number, fill in enumerate(PALETTE)]


def _open(page: Page, path: str) -> float:
    page.evaluate(_OPEN, "/corrections")
    return float(page.evaluate(_OPEN, path))
